class_name TestCase
extends Node
## The base of every [code]tests/test_*.gd[/code].
##
## Each [code]test_*[/code] method runs on a new instance inside the tree, and may await.
## It fails on a false check, on an engine error that it did not expect, or if it checks nothing.

const ErrorLog := preload("error_log.gd")

var _error_log: ErrorLog
var _check_count := 0
var _failures: Array[String] = []
var _has_returned := false


func check(condition: bool, message := "") -> void:
	_check_count += 1
	if not condition:
		_failures.append("%s: %s" % [_call_site(), message if message else "the check is false"])


## Values of different types are unequal, but for an int and a float, or the two kinds of string.
func check_equal(actual: Variant, expected: Variant, message := "") -> void:
	if _kind_of(actual) == _kind_of(expected) and actual == expected:
		check(true)
	else:
		var values := "expected %s, got %s" % [var_to_str(expected), var_to_str(actual)]
		check(false, "%s: %s" % [message, values] if message else values)


## Takes numbers or vectors. An infinity is near itself, and NaN is near nothing.
func check_near(actual: Variant, expected: Variant, tolerance := 1e-6) -> void:
	var difference: Variant = actual - expected
	var distance: float = absf(difference) if _is_number(difference) else difference.length()
	if actual == expected or distance <= tolerance:
		check(true)
	else:
		check(false, "expected %s within %s, got %s" % [expected, tolerance, actual])


## Demands that [param action] raises exactly one error, which holds every fragment.
## Returns the action's result.
func expect_error(fragments: Array[String], action: Callable) -> Variant:
	_fail_on_errors()
	# `cargo xtask` hides and forgives what the engine prints between these marks.
	printerr("<expected>")
	var result: Variant = action.call()
	printerr("</expected>")
	var errors := _error_log.take()
	check(errors.size() == 1, "expected one error, got %d: %s" % [errors.size(), errors])
	if errors.size() == 1:
		for fragment in fragments:
			check(fragment in errors[0], 'expected "%s" in the error "%s"' % [fragment, errors[0]])
	return result


func frames(count := 1) -> void:
	for _frame in count:
		await get_tree().process_frame


## For the runner: runs one test and returns what was wrong with it.
func run_test_method(method: String, error_log: ErrorLog, limit_seconds: int) -> Array[String]:
	_error_log = error_log
	var deadline := Time.get_ticks_msec() + 1000 * limit_seconds
	_call_test_method(method)
	while not _has_returned and Time.get_ticks_msec() < deadline:
		await frames()
	# Errors from the test's deferred calls belong to it too.
	await frames()
	_fail_on_errors()
	if not _has_returned:
		_failures.append("still waiting after %d s" % limit_seconds)
	if _check_count == 0:
		_failures.append("the test checked nothing")
	return _failures


func _call_test_method(method: String) -> void:
	await call(method)
	_has_returned = true


func _fail_on_errors() -> void:
	for error in _error_log.take():
		_failures.append("unexpected error: " + error)


func _call_site() -> String:
	for frame: Dictionary in get_stack():
		if frame.source != (TestCase as Script).resource_path:
			return "%s:%d" % [frame.source.get_file(), frame.line]
	return "an unknown line"


static func _is_number(value: Variant) -> bool:
	return value is int or value is float


static func _kind_of(value: Variant) -> int:
	if _is_number(value):
		return TYPE_FLOAT
	return TYPE_STRING if value is StringName else typeof(value)
