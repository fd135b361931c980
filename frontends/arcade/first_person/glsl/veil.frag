// A colour over the picture: one strength at its middle, and another at its corners.
uniform vec3 colour;
uniform vec2 strength;

in vec2 corner;
out vec4 pixel;

void main() {
    pixel = vec4(colour, mix(strength.x, strength.y, dot(corner, corner) * 0.5));
}
