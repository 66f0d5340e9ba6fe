class_name Verification
extends Node
## `--verify`: plays seeded games, opens every screen, and quits with 1 if a check fails.

## No game takes this many seconds.
const LONGEST_GAME := 1500.0
const FRAMES_PER_SCREEN := 10

var _main: Main
var _failures := 0


func _init(main: Main) -> void:
	_main = main


func _ready() -> void:
	_check_defended(1)
	_check_defended(3)
	for mode: Navigator.Mode in Navigator.Mode.values():
		_check_undefended(mode)
	for game_seed in 3:
		_check_meddled(game_seed)
	_check_refusals()
	_check_brute(2, false)
	_check_brute(1, true)
	await _check_game_screen()
	await _check_screens()
	get_tree().quit(mini(_failures, 1))


func _check(is_true: bool, claim: String) -> void:
	print("ok      " if is_true else "FAILED  ", claim)
	_failures += int(not is_true)


## Plays under a referee, with a call of `act` before each tick.
func _play(battle: Battle, seconds: float, act: Callable) -> void:
	var referee := Referee.new(battle)
	while not battle.is_over() and battle.time < seconds and referee.fouls.is_empty():
		act.call()
		battle.tick()
		referee.inspect()
	for foul in referee.fouls:
		_check(false, foul)


func _check_defended(game_seed: int) -> void:
	var battle := Battle.new(game_seed)
	_play(battle, LONGEST_GAME, Bot.new(battle).act)
	_check(battle.outcome == Battle.Outcome.WON, "a defended beacon survives, seed %d" % game_seed)


func _check_undefended(mode: Navigator.Mode) -> void:
	var battle := Battle.new(mode)
	battle.navigator.mode = mode
	_play(battle, LONGEST_GAME, func() -> void: pass)
	var claim := "an undefended beacon falls to %s" % Navigator.Mode.find_key(mode)
	_check(battle.outcome == Battle.Outcome.LOST, claim)


func _check_meddled(game_seed: int) -> void:
	var battle := Battle.new(game_seed)
	var random := RandomNumberGenerator.new()
	random.seed = game_seed
	battle.waves.number = 8
	battle.health = 1000
	battle.energy = 100_000
	_play(battle, 60.0, _meddle.bind(battle, random))
	_play(battle, 300.0, _hold_back_waves.bind(battle.waves))
	var claim := "monsters get through random building, selling and switching, seed %d"
	_check(battle.waves.is_resting() and not battle.is_over(), claim % game_seed)


func _hold_back_waves(waves: Waves) -> void:
	if waves.is_resting():
		waves.rest = Waves.REST


func _meddle(battle: Battle, random: RandomNumberGenerator) -> void:
	var cell := Vector2i(random.randi_range(-9, 9), random.randi_range(-9, 9))
	var dice := random.randf()
	if dice < 0.005:
		battle.cycle_mode()
	elif dice < 0.3:
		battle.sell(cell)
	else:
		battle.build(Tile.Kind.MUD if dice < 0.4 else Tile.Kind.WALL, cell)


## A battle whose beacon has a square wall, with a gap of `width` cells from (3, 0) southward.
func _walled_battle(width: int) -> Battle:
	var battle := Battle.new(0)
	for rock: Tile in battle.board.tiles.values():
		battle.board.remove(rock)
	for y in range(-3, 4):
		for x in range(-3, 4):
			if maxi(absi(x), absi(y)) == 3 and not Rect2i(3, 0, 1, width).has_point(Vector2i(x, y)):
				battle.board.add(Tile.new(Tile.Kind.WALL, Vector2i(x, y)))
	return battle


func _check_refusals() -> void:
	var battle := _walled_battle(1)
	battle.monsters.append(VoidMonster.new(VoidMonster.Breed.BRUTE, Vector2i(5, 3), 1.0))
	# A seeker in an alcove of the west wall, which opens on (-5, 0).
	battle.monsters.append(VoidMonster.new(VoidMonster.Breed.SEEKER, Vector2i(-4, 0), 1.0))
	battle.build(Tile.Kind.WALL, Vector2i(-4, -1))
	battle.build(Tile.Kind.WALL, Vector2i(-4, 1))
	var refusals := {
		Vector2i(-5, 0): Battle.Refusal.SEALS,
		Vector2i(3, 0): Battle.Refusal.SEALS,
		Vector2i(6, 4): Battle.Refusal.ON_MONSTER,
		Vector2i(11, 0): Battle.Refusal.IN_FOG,
	}
	for cell: Vector2i in refusals:
		var is_foretold: bool = battle.refusal_at(Tile.Kind.WALL, cell) == refusals[cell]
		var claim := "a wall at %s is refused: %s" % [cell, Battle.Refusal.find_key(refusals[cell])]
		_check(is_foretold and not battle.build(Tile.Kind.WALL, cell), claim)
	_check(battle.build(Tile.Kind.MUD, Vector2i(3, 0)), "mud may fill the last gap")


func _check_brute(gap: int, smashes: bool) -> void:
	var battle := _walled_battle(gap)
	var walls := battle.board.tiles.size()
	battle.waves.rest = INF
	battle.monsters.append(VoidMonster.new(VoidMonster.Breed.BRUTE, Vector2i(-8, 0), 1.0))
	_play(battle, 60.0, func() -> void: pass)
	var has_smashed := battle.board.tiles.size() < walls
	var claim := "a brute %s a gap of %d" % ["is too wide for" if smashes else "goes round to", gap]
	_check(battle.health < Battle.FULL_HEALTH and has_smashed == smashes, claim)


func _check_game_screen() -> void:
	var battle := Battle.new(1)
	_main.game.play(battle)
	await get_tree().process_frame
	_press(&"choose_wall")
	_click(_main.game.get_node("%Pieces").to_global(Vector2(3, 0) * Art.CELL))
	_check(battle.board.grid.is_solid(Vector2i(3, 0)), "a click builds a wall")
	for mode: String in ["LINES", "ROUTES", "MIXED"]:
		_press(&"switch_mode")
		_check(battle.navigator.mode == Navigator.Mode[mode], "the key switches to %s" % mode)
	battle.waves.number = 7
	battle.energy = 300
	var bot := Bot.new(battle)
	while not battle.is_over() and battle.time < LONGEST_GAME:
		bot.play_second()
		await get_tree().process_frame
	await get_tree().process_frame
	_check(_main.game.get_node("%Ending").visible, "a game is drawn to its end")
	_press(&"restart")
	_check(not _main.game.battle.is_over(), "the key restarts it")


func _check_screens() -> void:
	await _visit(Main.COMPARISON)
	var panes: Array[ComparisonPane] = _main.screen.panes
	var engine := panes[RingMap.Router.ENGINE].traffic
	var beeline := panes[RingMap.Router.BEELINE].traffic
	var is_spread := beeline.busiest_load < engine.busiest_load
	_check(is_spread and beeline.arrivals == engine.arrivals, "Beeline spreads the ring's routes")
	await _visit(Main.STRESS)
	var horde: Horde = _main.screen.horde
	_check(horde.arrivals > 0, "the horde reaches its goal")
	await _visit(Main.GALLERY)
	for example: String in Gallery.EXAMPLES:
		await _visit(Gallery.path_of(example))


## Opens a screen and clicks across it. An engine error fails the run.
func _visit(scene_path: String) -> void:
	_main.open(scene_path)
	for frame in FRAMES_PER_SCREEN:
		await get_tree().process_frame
		if scene_path != Main.GALLERY:
			_click(get_viewport().get_visible_rect().size * (0.3 + 0.04 * frame))
	_check(_main.screen.scene_file_path == scene_path, "%s runs" % scene_path)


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
		get_viewport().push_input(event, true)
