// Fog at the horizon, so that far walls melt into it, and veils of colour above. The sky is a
// net over the picture, as far away as anything can be, and is coloured at its knots.
uniform sampler2D atlas;
uniform vec2 mist;  // The top and bottom of that texture in the atlas.
uniform vec3 forward;
uniform vec3 across;
uniform vec3 upward;
uniform vec3 fog;
uniform vec3 night;
uniform float below;  // How much of the sky is mirrored under the horizon.

in vec2 in_corner;
out vec3 colour;

void main() {
    vec3 way = normalize(forward + across * in_corner.x + upward * in_corner.y);
    vec2 spot = way.xz * 0.3 / (abs(way.y) + 0.55) + 0.5;
    float cloud = textureLod(atlas, vec2(spot.x, mix(mist.x, mist.y, spot.y)), 3.0).r;
    float veil = max(cloud - 0.42, 0.0);
    vec3 sky = night * (0.35 + cloud * 0.9) + night.brb * vec3(2.6, 2.0, 3.0) * veil * veil;
    colour = mix(fog, sky, smoothstep(0.06, 0.36, max(way.y, -way.y * below)));
    gl_Position = vec4(in_corner, 0.99999, 1.0);
}
