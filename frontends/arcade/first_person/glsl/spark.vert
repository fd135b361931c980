// Discs of light that face the eye, or with FLAT of shadow on the floor.
// Each comes as the same vertex six times over.
uniform mat4 projection;
uniform vec3 eye;
uniform vec2 spread;

in vec4 in_disc;  // Its centre and radius.
in vec4 in_colour;  // With the hardness of its edge.
out vec2 corner;
out vec4 colour;

void main() {
    int n = gl_VertexID % 6;
    corner = vec2(n == 1 || n == 2 || n == 4, n == 2 || n == 4 || n == 5) * 2.0 - 1.0;
    colour = in_colour;
#ifdef FLAT
    vec3 offset = vec3(corner.x, 0.0, -corner.y) * in_disc.w;
    gl_Position = projection * vec4(in_disc.xyz + offset - eye, 1.0);
#else
    gl_Position = projection * vec4(in_disc.xyz - eye, 1.0);
    gl_Position.xy += corner * spread * in_disc.w;
#endif
}
