// A colour with a line at every metre.
shader_type spatial;

uniform vec3 colour : source_color;

varying vec3 world_position;
varying vec3 world_normal;

void vertex() {
	world_position = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	world_normal = normalize(mat3(MODEL_MATRIX) * NORMAL);
}

void fragment() {
	vec3 pixel = max(fwidth(world_position), 1e-5);
	vec3 line = 1.0 - smoothstep(vec3(0.0), pixel + 0.015, abs(fract(world_position + 0.5) - 0.5));
	line *= step(abs(world_normal), vec3(0.9)) * clamp(0.04 / pixel, 0.0, 1.0);
	ALBEDO = colour * (1.0 - 0.22 * max(line.x, max(line.y, line.z)));
	ROUGHNESS = 0.9;
}
