extends SceneTree
## Checks routes against published lengths. The user argument is the folder of the data.

const MovingAi := preload("res://benchmarks/harness/moving_ai.gd")
const SCENARIOS_A_MAP := 200

var _passed := 0
var _failed := 0


func _initialize() -> void:
	var data := OS.get_cmdline_user_args()[0]
	_check_maps(data.path_join("movingai"))
	var traces := data.path_join("dynamic")
	for file in DirAccess.get_files_at(traces):
		if file.get_extension() == "scen":
			_check_trace(traces.path_join(file))
	print("test result: %d passed; %d failed" % [_passed, _failed])
	quit()


func _check_maps(folder: String) -> void:
	for map in MovingAi.read_folder(folder, SCENARIOS_A_MAP):
		var grid := map.to_grid(true)
		for index in map.starts.size():
			_check_route(map, grid, map.starts[index], map.goals[index], map.lengths[index])
		print("%s: %d scenarios" % [map.title, map.starts.size()])


## A trace begins on open ground. "P _ n x y" stamps a patch; "Q _ x y x y length" is a query.
func _check_trace(path: String) -> void:
	var lines := MovingAi.read_lines(path)
	var map := BenchMap.new(path.get_file(), Vector2i(lines[2].to_int(), lines[1].to_int()))
	var grid := map.to_grid(true)
	var patches := _read_patches(path.get_base_dir().path_join(lines[4].trim_prefix("patch ")))
	var query_count := 0
	for line in lines:
		var fields := line.split(" ")
		if fields[0] == "P":
			_stamp(map, grid, patches[int(fields[2])], _cell(fields, 3))
		elif fields[0] == "Q":
			_check_route(map, grid, _cell(fields, 2), _cell(fields, 4), float(fields[6]))
			query_count += 1
	print("%s: %d queries between edits" % [map.title, query_count])


func _read_patches(path: String) -> Array[BenchMap]:
	var patches: Array[BenchMap] = []
	var lines := MovingAi.read_lines(path)
	for index in lines.size():
		if lines[index] == "map":
			var height := lines[index - 2].to_int()
			patches.append(MovingAi.from_rows("patch", lines.slice(index + 1, index + 1 + height)))
	return patches


func _stamp(map: BenchMap, grid: PathGrid, patch: BenchMap, corner: Vector2i) -> void:
	grid.set_costs(Rect2i(corner, patch.size), patch.costs)
	for index in patch.costs.size():
		map.fill(Rect2i(corner + patch.cell_at(index), Vector2i.ONE), patch.costs[index])


func _check_route(
	map: BenchMap, grid: PathGrid, start: Vector2i, goal: Vector2i, length: float
) -> void:
	var route := grid.find_route(start, goal)
	var walked := map.walk(route.get_points(), start, goal, true)
	# Published lengths are rounded to about six digits.
	var tolerance := 0.0051 + 1e-5 * length
	if absf(walked - length) <= tolerance and absf(route.cost - length) <= tolerance:
		_passed += 1
	else:
		_failed += 1
		var facts := [map.title, start, goal, length, route.cost, walked]
		print("FAILED  %s, %s to %s: published %s, reported %s, walked %s" % facts)


func _cell(fields: PackedStringArray, first: int) -> Vector2i:
	return Vector2i(int(fields[first]), int(fields[first + 1]))
