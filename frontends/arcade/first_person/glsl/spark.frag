in vec2 corner;
in vec4 colour;
out vec4 pixel;

void main() {
    float near = min(max(1.0 - length(corner), 0.0) * colour.a, 1.0);
    pixel = vec4(colour.rgb * near * near, 0.0);
}
