// Places terrain, or with FIGURE a jointed figure, and lights it by the sky, the player's lantern
// and the nearest lamps. Light is worked out at the vertices, since a software renderer takes
// twice as long over a frame that is lit pixel by pixel. Points are measured from the eye.
uniform mat4 projection;
uniform vec3 eye;
uniform vec3 ambient;
uniform vec3 moonlight;
uniform vec3 fog;
uniform float fading;  // One over the square of the distance at which all is fog.
uniform vec3 lantern_at;
uniform vec4 lantern;  // Its colour, and how fast it falls off.
uniform vec4 beam;  // The way that the lantern points, and how far it shines that way alone.
uniform vec4 lamp_at[LAMPS];  // With one over the square of its radius.
uniform vec3 lamp_colour[LAMPS];

in vec3 in_position;
in vec3 in_normal;
in vec2 in_texture;
in vec4 in_colour;

out vec2 spot;
out vec3 tint;  // What the texture is multiplied by.
out vec4 haze;  // What is added to that, and the opacity.

const vec3 MOON = vec3(0.48, 0.72, -0.5);

#ifdef FIGURE
uniform vec4 placing[3];
uniform vec4 joints[JOINT_ROWS];
in vec3 in_finish;  // Glow, shine and joint.

vec3 placed(vec4 v) {
    int row = int(in_finish.z) * 3;
    v.xyz = vec3(dot(joints[row], v), dot(joints[row + 1], v), dot(joints[row + 2], v));
    return vec3(dot(placing[0], v), dot(placing[1], v), dot(placing[2], v));
}
#else
in vec3 in_centre;
#endif

void main() {
#ifdef FIGURE
    vec3 position = placed(vec4(in_position, 1.0)) - eye;
    vec3 normal = normalize(placed(vec4(in_normal, 0.0)));
#else
    vec3 position = in_position + in_centre - eye;
    vec3 normal = in_normal;
#endif
    vec3 way = lantern_at - position;
    vec3 carried = lantern.rgb / (1.0 + dot(way, way) * lantern.a);
    way = normalize(way);
    carried *= mix(1.0, 0.22 + 0.98 * smoothstep(0.55, 0.95, -dot(way, beam.xyz)), beam.w);
    vec3 light = ambient + moonlight * max(dot(normal, MOON), 0.0);
    light += carried * (0.25 + 0.75 * max(dot(normal, way), 0.0));
    for (int i = 0; i < LAMPS; i++) {
        vec3 to = lamp_at[i].xyz - position;
        float near = max(1.0 - dot(to, to) * lamp_at[i].w, 0.0);
        light += lamp_colour[i] * near * near * near * clamp(0.6 + 1.5 * dot(normal, to), 0.0, 1.0);
    }

    float far = min(dot(position, position) * fading, 1.0);
    vec3 gleam = vec3(0.0);
    float opacity = 1.0;
    float glow = 0.0;
#ifdef FIGURE
    vec3 back = normalize(-position);
    float facing = max(dot(normal, back), 0.0);
    // Figures stand out from the walls: a little brighter, and with a rim of light.
    light += 0.14 * facing + (1.0 - facing) * (1.0 - facing) * (ambient + moonlight);
    glow = in_finish.x;
    gleam = carried * in_finish.y * 0.5 * pow(max(dot(normal, normalize(way + back)), 0.0), 20.0);
    far *= mix(1.0, far, glow);
    if (in_colour.a < 1.0) opacity = in_colour.a * facing * facing;
#endif
    // Bright light levels off, keeping its hue, and does not burn out to white.
    vec3 lit = in_colour.rgb * light;
    lit /= sqrt(1.0 + 0.8 * pow(max(lit.r, max(lit.g, lit.b)), 2.0));
    lit = mix(lit, in_colour.rgb * 1.08, glow);
    float clear = (1.0 - far) * (1.0 - far * 0.5);

    spot = in_texture;
    tint = lit * 2.1 * clear;
    haze = vec4(mix(fog, gleam, clear), opacity);
    gl_Position = projection * vec4(position, 1.0);
}
