extends SceneTree
## Runs the suites. `cargo xtask bench` passes its settings as --name=value.

const MovingAi := preload("moving_ai.gd")
const FOLDER := "res://benchmarks"

var _settings := {"--maps": "", "--only": "", "--seed": "1", "--queries": "200"}
var _maps: Array[BenchMap] = []
var _verdicts: Array[String] = []
var _run_count := 0


func _initialize() -> void:
	for argument in OS.get_cmdline_user_args():
		var parts := argument.split("=", true, 1)
		_settings[parts[0]] = parts[1]
	var version: String = Engine.get_version_info().string
	print("Godot %s; %s, %d threads" % [version, OS.get_processor_name(), OS.get_processor_count()])
	await process_frame
	var titles: Array[String] = []
	for file in DirAccess.get_files_at(FOLDER):
		if file.match("suite_*.gd"):
			titles += await _run_suite(file)
	if _run_count == 0:
		push_error("no benchmark matches; there are " + ", ".join(titles))
	print("\nTargets\n", "\n".join(_verdicts))
	quit()


## Returns the names of all its benchmarks, run or not.
func _run_suite(file: String) -> Array[String]:
	var script: GDScript = load(FOLDER.path_join(file))
	var only: String = _settings["--only"]
	var titles: Array[String] = []
	for method in script.get_script_method_list():
		if not method.name.begins_with("bench_"):
			continue
		var suite_name := file.get_basename().trim_prefix("suite_")
		titles.append("%s::%s" % [suite_name, method.name.trim_prefix("bench_")])
		if only.is_empty() or only in titles[-1]:
			var suite: BenchSuite = script.new()
			suite.maker = MapMaker.new(int(_settings["--seed"]))
			suite.map_source = _load_maps
			await suite.call(method.name)
			_verdicts += suite.verdicts
			_run_count += 1
	return titles


func _load_maps() -> Array[BenchMap]:
	var query_count := int(_settings["--queries"])
	if _maps.is_empty() and _settings["--maps"]:
		_maps = MovingAi.read_folder(_settings["--maps"], query_count)
	elif _maps.is_empty():
		_maps = MapMaker.new(int(_settings["--seed"])).families(query_count)
	return _maps
