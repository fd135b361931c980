// A rectangle of the picture, as far away as anything can be.
uniform vec4 bounds;

in vec2 in_corner;
out vec2 corner;

void main() {
    corner = in_corner;
    gl_Position = vec4(mix(bounds.xy, bounds.zw, in_corner * 0.5 + 0.5), 0.99999, 1.0);
}
