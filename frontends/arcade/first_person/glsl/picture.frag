uniform sampler2D picture;

in vec2 corner;
out vec4 pixel;

void main() {
    pixel = texture(picture, vec2(0.5, -0.5) * corner + 0.5);
}
