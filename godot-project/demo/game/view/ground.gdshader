// The floor of the arena. TEXTURE has a texel for each cell: white where the fog has lifted.
shader_type canvas_item;

uniform float build_radius;
uniform float spawn_radius;

const vec3 FOG = vec3(0.055, 0.067, 0.14);
const vec3 FLOOR = vec3(0.11, 0.145, 0.28);
const vec3 HONEY = vec3(1.0, 0.78, 0.24);
const vec3 RED = vec3(1.0, 0.33, 0.44);

void fragment() {
	vec2 at = (UV - 0.5) / TEXTURE_PIXEL_SIZE;
	float radius = length(at);
	float pixel = fwidth(at.x);
	float buildable = step(length(round(at)), build_radius + 0.5);
	float light = smoothstep(0.1, 0.9, texture(TEXTURE, UV).r);
	vec2 to_edge = 0.5 - abs(at - round(at));
	float seam = 1.0 - smoothstep(0.0, pixel, min(to_edge.x, to_edge.y));
	vec3 color = mix(FOG, FLOOR, light * mix(0.35, 1.0, buildable));
	color += seam * buildable * mix(0.025, 0.07, light);
	color += HONEY * 0.2 * exp(-0.55 * radius);
	float from_ring = abs(radius - spawn_radius);
	float ring = 0.14 * exp(-2.5 * from_ring) + 0.3 * (1.0 - smoothstep(0.0, 1.5 * pixel, from_ring));
	COLOR = vec4(color + RED * ring, 1.0 - smoothstep(0.3, 1.6, radius - spawn_radius));
}
