uniform sampler2D atlas;

in vec2 spot;
in vec3 tint;
in vec4 haze;
out vec4 pixel;

void main() {
    pixel = vec4(texture(atlas, spot).rgb * tint + haze.rgb, haze.a);
}
