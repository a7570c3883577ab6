uniform mat4 cameraFromWorld;
uniform mat4 clipFromCamera;
// A `geometry::Corner` as three little-endian words.
in uvec3 corner;
out vec3 position;
out vec3 normal;
out vec3 paint;
out float height;

float signedField(uint word, int first, int bits) {
    return float(int(word << (32 - first - bits)) >> (32 - bits)) / float((1 << (bits - 1)) - 1);
}

void main() {
    vec3 world = vec3(signedField(corner.x, 0, 16), signedField(corner.x, 16, 16), signedField(corner.y, 0, 16));
    position = (cameraFromWorld * vec4(world, 1.0)).xyz;
    normal = mat3(cameraFromWorld) * vec3(signedField(corner.y, 16, 8), signedField(corner.y, 24, 8), signedField(corner.z, 0, 8));
    paint = pow(vec3((uvec3(corner.z) >> uvec3(8, 16, 24)) & 255u) / 255.0, vec3(2.2));
    height = world.z;
    gl_Position = clipFromCamera * vec4(position, 1.0);
}
