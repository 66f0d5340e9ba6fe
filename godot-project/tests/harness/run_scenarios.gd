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
			_check_trace(BenchTrace.read(traces.path_join(file)))
	print("test result: %d passed; %d failed" % [_passed, _failed])
	quit()


func _check_maps(folder: String) -> void:
	for map in MovingAi.read_folder(folder, SCENARIOS_A_MAP):
		var grid := map.to_grid(true)
		for index in map.starts.size():
			_check_query(index, map, grid)
		print("%s: %d scenarios" % [map.title, map.starts.size()])


func _check_trace(trace: BenchTrace) -> void:
	var map := trace.map
	var grid := map.to_grid(true)
	var stamp := func(patch: BenchTrace.Patch) -> void:
		grid.set_costs(patch.rect, patch.costs)
		patch.stamp(map.set_solid)
	trace.play(stamp, _check_query.bind(map, grid))
	print("%s: %d queries between edits" % [map.title, map.starts.size()])


func _check_query(index: int, map: BenchMap, grid: PathGrid) -> void:
	var start := map.starts[index]
	var goal := map.goals[index]
	var length := map.lengths[index]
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
