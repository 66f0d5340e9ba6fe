extends Logger
## Keeps the text of every engine error, from any thread. Needs Godot 4.5.

var _mutex := Mutex.new()
var _errors: Array[String] = []


## Returns the errors since the last call.
func take() -> Array[String]:
	_mutex.lock()
	var taken := _errors
	_errors = []
	_mutex.unlock()
	return taken


func _log_error(
	_function: String,
	_file: String,
	_line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	if error_type == ERROR_TYPE_WARNING:
		return
	_mutex.lock()
	_errors.append((code + " " + rationale).strip_edges())
	_mutex.unlock()
	_on_error()


## For a subclass to do something in the middle of the call that has failed.
func _on_error() -> void:
	pass
