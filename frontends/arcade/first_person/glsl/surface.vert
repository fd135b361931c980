// Terrain, or with FIGURE a jointed figure. Positions leave here measured from the eye.
uniform mat4 projection;
uniform vec3 eye;

in vec3 in_position;
in vec3 in_normal;
in vec3 in_texture;
in vec4 in_colour;

out vec3 position;
out vec3 normal;
out vec3 spot;
out vec4 colour;

#ifdef FIGURE
uniform vec4 placing[3];
uniform vec4 joints[JOINT_ROWS];
in vec3 in_finish;  // Glow, shine and joint.
out vec2 finish;

vec4 placed(vec4 v) {
    int row = int(in_finish.z) * 3;
    v.xyz = vec3(dot(joints[row], v), dot(joints[row + 1], v), dot(joints[row + 2], v));
    return vec4(dot(placing[0], v), dot(placing[1], v), dot(placing[2], v), v.w);
}
#else
in vec3 in_centre;
#endif

void main() {
#ifdef FIGURE
    position = placed(vec4(in_position, 1.0)).xyz - eye;
    normal = placed(vec4(in_normal, 0.0)).xyz;
    finish = in_finish.xy;
#else
    position = in_position + in_centre - eye;
    normal = in_normal;
#endif
    spot = in_texture;
    colour = in_colour;
    gl_Position = projection * vec4(position, 1.0);
}
