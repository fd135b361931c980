// Lights a surface by the sky, the player's lantern and the nearest lamps, and fades it out.
uniform sampler2DArray layers;
uniform vec3 ambient;
uniform vec3 moonlight;
uniform vec3 fog;
uniform float fading;  // One over the square of the distance at which all is fog.
uniform vec3 lantern_at;
uniform vec4 lantern;  // Its colour, and how fast it falls off.
uniform vec4 lamp_at[LAMPS];  // With one over the square of its radius.
uniform vec3 lamp_colour[LAMPS];

in vec3 position;
in vec3 normal;
in vec3 spot;
in vec4 colour;
#ifdef FIGURE
in vec2 finish;
#endif

out vec4 pixel;

const vec3 MOON = vec3(0.48, 0.72, -0.5);

void main() {
#ifdef FIGURE
    vec3 n = normalize(normal);
#else
    vec3 n = normal;
#endif
    vec3 paint = texture(layers, spot).rgb * colour.rgb * 2.0;
    vec3 light = ambient + moonlight * max(dot(n, MOON), 0.0);

    vec3 way = lantern_at - position;
    float square = dot(way, way);
    way *= inversesqrt(square);
    vec3 carried = lantern.rgb / (1.0 + square * lantern.a);
    light += carried * (0.3 + 0.7 * max(dot(n, way), 0.0));

    for (int i = 0; i < LAMPS; i++) {
        vec3 to = lamp_at[i].xyz - position;
        float near = max(1.0 - dot(to, to) * lamp_at[i].w, 0.0);
        light += lamp_colour[i] * (near * near * near * clamp(0.45 + 1.5 * dot(n, to), 0.0, 1.0));
    }

    float far = min(dot(position, position) * fading, 1.0);
    float alpha = 1.0;
#ifdef FIGURE
    vec3 back = normalize(-position);
    float facing = max(dot(n, back), 0.0);
    float gloss = max(dot(n, normalize(way + back)), 0.0);
    gloss = gloss / (40.0 - 39.0 * gloss);
    float rim = (1.0 - facing) * (1.0 - facing);
    vec3 lit = paint * (light + rim * (ambient + moonlight)) + carried * gloss * finish.y;
    lit = mix(lit, paint * 1.25, finish.x);
    far *= mix(1.0, far, finish.x);
    alpha = colour.a < 0.999 ? colour.a * facing * facing : 1.0;
#else
    vec3 lit = paint * light;
#endif
    lit = min(lit, 1.8);
    lit *= 1.06 - 0.28 * lit;
    pixel = vec4(mix(fog, lit, (1.0 - far) * (1.0 - far * 0.5)), alpha);
}
