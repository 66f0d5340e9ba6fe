class_name Verification
extends Node
## `--verify`: checks the rules and the screens, and quits with 1 if a check fails.

var _rules := RuleChecks.new()
var _screens: ScreenChecks
var _failures := 0


func _init(main: Main) -> void:
	_screens = ScreenChecks.new(main)


func _ready() -> void:
	_rules.checked.connect(_report)
	_screens.checked.connect(_report)
	_rules.run()
	await _screens.run()
	get_tree().quit(mini(_failures, 1))


func _report(is_true: bool, claim: String) -> void:
	print("ok      " if is_true else "FAILED  ", claim)
	_failures += int(not is_true)
