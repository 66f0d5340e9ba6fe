extends RefCounted
## Calls that ask for just more than a limit allows, and for far more.

const LOW := -2147483648
const HIGH := 2147483647
const EDGE := 1 << 30
const LONGEST := 9223372036854775807
const MOST_RETURNED := 1 << 24
const REGIONS: Array[Rect2i] = [
	Rect2i(0, 0, 16385, 1),
	Rect2i(0, 0, 1, 16385),
	Rect2i(0, 0, 8192, 8193),
	Rect2i(0, 0, 16384, 16384),
	Rect2i(0, 0, 65536, 65536),
	Rect2i(EDGE, 0, 2, 2),
	Rect2i(0, -EDGE - 1, 2, 2),
	Rect2i(LOW, LOW, HIGH, HIGH),
	Rect2i(HIGH, HIGH, HIGH, HIGH),
]


## Each is a receiver, the name of a method and its arguments.
static func calls(layer: TileMapLayer) -> Array[Array]:
	var grid := PathGrid.create(Rect2i(0, 0, 600, 600))
	var tools := LineTools.new()
	var all: Array[Array] = [
		[grid, "from_text", [".".repeat(16385)]],
		[grid, "from_text", [".\n".repeat(16385)]],
		[tools, "cast_ray_fan", [grid, Vector2i.ZERO, -1, 0, true]],
		[PathGrid.create(Rect2i(0, 0, 4097, 4096)), "prepare", []],
	]
	for region in REGIONS:
		all.append([grid, "create", [region]])
		all.append([grid, "set_region", [region]])
		all.append([grid, "from_tile_map_layers", [[layer], 0, 1.0, 1.0, region]])
	for size: Vector2i in [Vector2i(MOST_RETURNED + 1, 1), Vector2i(4097, 4096), Vector2i.MAX]:
		all.append([grid, "get_costs", [Rect2i(Vector2i.ZERO, size)]])
		all.append([grid, "set_costs", [Rect2i(Vector2i.ZERO, size), PackedFloat64Array([1])]])
	for method: String in ["get_line_cells", "get_line_cells_packed"]:
		for mode in ClassDB.class_get_enum_constants("LineTools", "LineMode").size():
			all.append([tools, method, [Vector2i.ZERO, Vector2i(MOST_RETURNED, 0), mode]])
			all.append([tools, method, [Vector2i.MIN, Vector2i.MAX, mode]])
	# A disc has about PI * radius^2 cells, and a ring TAU * radius.
	for radius: int in [2311, HIGH, LONGEST]:
		all.append([tools, "get_disc_cells", [Vector2i.ZERO, radius]])
	for radius: int in [2_680_000, HIGH, LONGEST]:
		all.append([tools, "get_ring_cells", [Vector2i.ZERO, radius]])
	return all
