in vec3 position;
in vec3 normal;
in vec3 paint;
in float height;
out vec4 colour;

const vec3 KEY = normalize(vec3(-0.55, -0.75, -0.42));
const vec3 FILL = normalize(vec3(0.8, 0.1, -0.5));

void main() {
    // Both sides are lit: the normal is turned to the side of the face that the camera sees.
    vec3 face = cross(dFdx(position), dFdy(position));
    face = faceforward(face, position, face);
    vec3 unit = normalize(dot(normal, face) < 0.0 ? -normal : normal);

    vec3 sky = mix(vec3(0.16, 0.15, 0.15), vec3(0.36, 0.38, 0.42), 0.5 - 0.5 * unit.y) * (1.0 + 0.25 * height);
    vec3 lamps = vec3(0.78, 0.75, 0.70) * max(dot(unit, KEY), 0.0) + vec3(0.13, 0.14, 0.16) * max(dot(unit, FILL), 0.0);
    float gloss = 0.07 * pow(max(dot(unit, normalize(KEY - normalize(position))), 0.0), 36.0);
    colour = vec4(pow(paint * (sky + lamps) + gloss, vec3(1.0 / 2.2)), 1.0);
}
