extends SceneTree
## Runs every test whose "file::method" name holds the user argument, if one is given.

const FOLDER := "res://tests"
const TEST_LIMIT_SECONDS := 30
const FAILURES_SHOWN := 10

var _error_log := TestCase.ErrorLog.new()
var _passed := 0
var _failed := 0


func _initialize() -> void:
	OS.add_logger(_error_log)
	await process_frame
	for file in DirAccess.get_files_at(FOLDER):
		if file.match("test_*.gd"):
			await _run_file(file, "".join(OS.get_cmdline_user_args()))
	OS.remove_logger(_error_log)
	print("test result: %d passed; %d failed" % [_passed, _failed])
	quit(1 if _failed > 0 else 0)


func _run_file(file: String, filter: String) -> void:
	var script: GDScript = load(FOLDER.path_join(file))
	var load_errors := _error_log.take()
	if script == null or not script.can_instantiate() or not _extends_test_case(script):
		_report(file, load_errors + (["it must compile and extend TestCase"] as Array[String]))
		return
	var methods := _test_methods(script)
	if methods.is_empty():
		_report(file, ["it has no test_* method"])
	for method in methods:
		var title := "%s::%s" % [file, method]
		if filter.is_empty() or filter in title:
			var test: TestCase = script.new()
			root.add_child(test)
			_report(title, await test.run_test_method(method, _error_log, TEST_LIMIT_SECONDS))
			test.queue_free()
			await process_frame


func _extends_test_case(script: Script) -> bool:
	return script != null and (script == TestCase or _extends_test_case(script.get_base_script()))


func _test_methods(script: GDScript) -> Array[String]:
	var methods: Array[String] = []
	for method in script.get_script_method_list():
		if method.name.begins_with("test_") and method.name not in methods:
			methods.append(method.name)
	return methods


func _report(title: String, failures: Array[String]) -> void:
	if failures.is_empty():
		_passed += 1
		print("ok      ", title)
		return
	_failed += 1
	print("FAILED  ", title)
	for failure: String in failures.slice(0, FAILURES_SHOWN):
		print("        ", failure)
	if failures.size() > FAILURES_SHOWN:
		print("        and %d more" % (failures.size() - FAILURES_SHOWN))
