class_name ScreenChecks
extends RefCounted
## Opens every screen, and clicks and types in it.

signal checked(is_true: bool, claim: String)

const FRAMES_PER_SCREEN := 10

var _main: Main


func _init(main: Main) -> void:
	_main = main


func run() -> void:
	await _check_game_screen()
	await _check_other_screens()


func _check_game_screen() -> void:
	var battle := Battle.new(1)
	_main.game.play(battle)
	await _main.get_tree().process_frame
	_press(&"choose_wall")
	_click(_main.game.get_node("%Pieces").to_global(Vector2(3, 0) * Art.CELL))
	checked.emit(battle.board.grid.is_solid(Vector2i(3, 0)), "a click builds a wall")
	for mode: String in ["LINES", "ROUTES", "MIXED"]:
		_press(&"switch_mode")
		checked.emit(battle.navigator.mode == Navigator.Mode[mode], "the key switches to %s" % mode)
	battle.waves.number = 7
	battle.energy = 300
	var bot := Bot.new(battle)
	while not battle.is_over() and battle.time < Bot.LONGEST_GAME:
		bot.play_second()
		await _main.get_tree().process_frame
	await _main.get_tree().process_frame
	checked.emit(_main.game.get_node("%Ending").visible, "a game is drawn to its end")
	_press(&"restart")
	checked.emit(not _main.game.battle.is_over(), "the key restarts it")


func _check_other_screens() -> void:
	await _visit(Main.COMPARISON)
	var panes: Array[ComparisonPane] = _main.screen.panes
	var engine := panes[RingMap.Router.ENGINE].traffic
	var beeline := panes[RingMap.Router.BEELINE].traffic
	var is_spread := beeline.busiest_load < engine.busiest_load
	checked.emit(
		is_spread and beeline.arrivals == engine.arrivals, "Beeline spreads the ring's routes"
	)
	await _visit(Main.STRESS)
	var horde: Horde = _main.screen.horde
	checked.emit(horde.arrivals > 0, "the horde reaches its goal")
	await _visit(Main.GALLERY)
	for example: String in Gallery.EXAMPLES:
		await _visit(Gallery.path_of(example))


## Opens a screen and clicks across it. An engine error fails the run.
func _visit(scene_path: String) -> void:
	_main.open(scene_path)
	for frame in FRAMES_PER_SCREEN:
		await _main.get_tree().process_frame
		if scene_path != Main.GALLERY:
			_click(_main.get_viewport().get_visible_rect().size * (0.3 + 0.04 * frame))
	checked.emit(_main.screen.scene_file_path == scene_path, "%s runs" % scene_path)


func _click(point: Vector2) -> void:
	var click := InputEventMouseButton.new()
	click.position = point
	click.button_index = MOUSE_BUTTON_LEFT
	_tap(click)


func _press(action: StringName) -> void:
	_tap(InputMap.action_get_events(action)[0].duplicate())


func _tap(event: InputEvent) -> void:
	for is_pressed: bool in [true, false]:
		event.pressed = is_pressed
		_main.get_viewport().push_input(event, true)
