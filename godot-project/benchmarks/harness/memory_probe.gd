extends SceneTree
## Prints, as JSON, the resident bytes a cell that each stage adds. It runs in a process of its own,
## whose pools are empty. The arguments are a seed, a side and a top cost.

## Freed memory stays resident, and would hide what takes its place. So ballast takes it first.
const BALLAST_BLOCKS := 20_000
const BLOCK_BYTES := 1000

var _ballast: Array[PackedByteArray] = []


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var maker := MapMaker.new(int(arguments[0]))
	var walls := maker.scattered(0.2, int(arguments[1]))
	var map := maker.with_costs(walls, maker.random.randf_range.bind(1.0, float(arguments[2])))
	var corner := map.size - Vector2i.ONE
	for end: Vector2i in [Vector2i.ZERO, corner]:
		map.fill(Rect2i(end, Vector2i.ONE).grow(8), 1.0)
	# Code becomes resident when it first runs.
	_stages(map.part(Rect2i(0, 0, 48, 48)))
	print(JSON.stringify(_stages(map)))
	quit()


func _stages(map: BenchMap) -> Dictionary[String, float]:
	var kept := {}
	var corner := map.size - Vector2i.ONE
	var stages := {
		"grid": func() -> PathGrid: return map.to_grid(true),
		"search": func() -> PathRoute: return kept.grid.find_route(Vector2i.ZERO, corner),
		"field": func() -> PathField: return kept.grid.create_field([corner]),
		"prepare": func() -> void: kept.grid.prepare(),
		"engine": func() -> AStarGrid2D: return map.to_astar(true),
	}
	var growth: Dictionary[String, float] = {}
	for stage: String in stages:
		_add_ballast()
		var before := _resident_bytes()
		kept[stage] = stages[stage].call()
		growth[stage] = float(_resident_bytes() - before) / map.costs.size()
	return growth


func _add_ballast() -> void:
	for _block in BALLAST_BLOCKS:
		var block := PackedByteArray()
		block.resize(BLOCK_BYTES)
		_ballast.append(block)


func _resident_bytes() -> int:
	var output := []
	OS.execute("ps", ["-o", "rss=", "-p", OS.get_process_id()], output)
	return 1024 * int(output[0])
