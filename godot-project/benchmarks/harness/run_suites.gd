extends SceneTree
## Runs the suites. `cargo xtask bench` passes its settings as --name=value.
##
## The output folder keeps each benchmark's latest results, and a report and a chart of them all.

const Chart := preload("chart.gd")
const MovingAi := preload("moving_ai.gd")
const FOLDER := "res://benchmarks"

var _settings := {"--maps": "", "--trace": "", "--only": "", "--seed": "1", "--queries": "200"}
var _maps: Array[BenchMap] = []
var _machine := ""
var _verdicts: Array[Array] = []
var _run_count := 0


func _initialize() -> void:
	for argument in OS.get_cmdline_user_args():
		var parts := argument.split("=", true, 1)
		_settings[parts[0]] = parts[1]
	var version: String = Engine.get_version_info().string
	_machine = (
		"Godot %s; %s, %d threads" % [version, OS.get_processor_name(), OS.get_processor_count()]
	)
	print(_machine)
	await process_frame
	var titles: Array[String] = []
	for file in DirAccess.get_files_at(FOLDER):
		if file.match("suite_*.gd"):
			titles += await _run_suite(file)
	if _run_count == 0:
		push_error("no benchmark matches; there are " + ", ".join(titles))
	else:
		_publish(titles)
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
			await _run_benchmark(script.new(), method.name, titles[-1])
	return titles


func _run_benchmark(suite: BenchSuite, method: String, title: String) -> void:
	suite.maker = MapMaker.new(int(_settings["--seed"]))
	suite.map_source = _load_maps
	suite.trace_file = _settings["--trace"]
	var report := suite.report
	var begin := Time.get_ticks_msec()
	await suite.call(method)
	var seconds := (Time.get_ticks_msec() - begin) / 1000.0
	report.say("\n`--only %s --seed %s` took %.1f s." % [title, _settings["--seed"], seconds])
	var results := {"lines": report.lines, "verdicts": report.verdicts, "bars": report.bars}
	_write(_results_file(title), JSON.stringify(results))
	_verdicts += report.verdicts
	_run_count += 1


## Prints this run's targets, and writes the report and the chart of all the kept results.
func _publish(titles: Array[String]) -> void:
	var kept := {"lines": [], "verdicts": [], "bars": []}
	for file: String in titles.map(_results_file).filter(FileAccess.file_exists):
		var results: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(file))
		for key: String in kept:
			kept[key] += results[key]
	print(_targets_table(_verdicts))
	var parts := [_machine, _targets_table(kept.verdicts), "\n".join(kept.lines), ""]
	_write(_output("report.md"), "\n".join(parts))
	var chart: String = _settings.get("--chart", _output("chart.svg"))
	_write(chart, Chart.new().draw(kept.bars))
	print("\nWrote %s and %s" % [_output("report.md"), chart])


func _targets_table(verdicts: Array) -> String:
	var rows := [["Work", "Measured", "Target"], ["---", "---:", "---"]] + verdicts
	var lines := rows.map(func(cells: Array) -> String: return "| %-100s | %12s | %s |" % cells)
	return "\n### Targets\n\n" + "\n".join(lines)


func _results_file(title: String) -> String:
	return _output(title.replace("::", "-") + ".json")


func _output(file: String) -> String:
	return _settings["--output"].path_join(file)


func _write(path: String, text: String) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func _load_maps() -> Array[BenchMap]:
	var query_count := int(_settings["--queries"])
	if _maps.is_empty() and _settings["--maps"]:
		_maps = MovingAi.read_folder(_settings["--maps"], query_count)
	elif _maps.is_empty():
		_maps = MapMaker.new(int(_settings["--seed"])).families(query_count)
	return _maps
