// Fog at the horizon, so that far walls melt into it, and veils of colour above.
uniform sampler2DArray layers;
uniform vec3 forward;
uniform vec3 across;
uniform vec3 upward;
uniform vec3 fog;
uniform vec3 night;

in vec2 corner;
out vec4 pixel;

void main() {
    vec3 way = normalize(forward + across * corner.x + upward * corner.y);
    float cloud = textureLod(layers, vec3(way.xz * 0.4 / (abs(way.y) + 0.45), MIST), 1.0).r;
    float veil = max(cloud - 0.42, 0.0);
    vec3 sky = night * (0.35 + cloud * 0.9) + night.brb * vec3(2.6, 2.0, 3.0) * veil * veil;
    pixel = vec4(mix(fog, sky, smoothstep(0.06, 0.36, way.y)), 1.0);
}
