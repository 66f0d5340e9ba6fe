class_name RuleChecks
extends RefCounted
## Plays seeded games, with no screen.

signal checked(is_true: bool, claim: String)


func run() -> void:
	_check_defended(1)
	_check_defended(3)
	for mode: Navigator.Mode in Navigator.Mode.values():
		_check_undefended(mode)
	for game_seed in 3:
		_check_meddled(game_seed)
	_check_refusals()
	_check_brute(2, false)
	_check_brute(1, true)


## Plays under a referee, with a call of `act` before each tick.
func _play(battle: Battle, seconds: float, act: Callable) -> void:
	var referee := Referee.new(battle)
	while not battle.is_over() and battle.time < seconds and referee.fouls.is_empty():
		act.call()
		battle.tick()
		referee.inspect()
	for foul in referee.fouls:
		checked.emit(false, foul)


func _check_defended(game_seed: int) -> void:
	var battle := Battle.new(game_seed)
	_play(battle, Bot.LONGEST_GAME, Bot.new(battle).act)
	checked.emit(
		battle.outcome == Battle.Outcome.WON, "a defended beacon survives, seed %d" % game_seed
	)


func _check_undefended(mode: Navigator.Mode) -> void:
	var battle := Battle.new(mode)
	battle.navigator.mode = mode
	_play(battle, Bot.LONGEST_GAME, func() -> void: pass)
	var claim := "an undefended beacon falls to %s" % Navigator.Mode.find_key(mode)
	checked.emit(battle.outcome == Battle.Outcome.LOST, claim)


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
	checked.emit(battle.waves.is_resting() and not battle.is_over(), claim % game_seed)


func _hold_back_waves(waves: Waves) -> void:
	if waves.is_resting():
		waves.rest = Waves.REST


func _meddle(battle: Battle, random: RandomNumberGenerator) -> void:
	var cell := Vector2i(random.randi_range(-9, 9), random.randi_range(-9, 9))
	var dice := random.randf()
	var builder := Builder.new(battle)
	if dice < 0.005:
		battle.cycle_mode()
	elif dice < 0.3:
		builder.sell(cell)
	else:
		builder.build(Tile.Kind.MUD if dice < 0.4 else Tile.Kind.WALL, cell)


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
	var builder := Builder.new(battle)
	battle.monsters.append(VoidMonster.new(VoidMonster.Breed.BRUTE, Vector2i(5, 3), 1.0))
	# A seeker in an alcove of the west wall, which opens on (-5, 0).
	battle.monsters.append(VoidMonster.new(VoidMonster.Breed.SEEKER, Vector2i(-4, 0), 1.0))
	builder.build(Tile.Kind.WALL, Vector2i(-4, -1))
	builder.build(Tile.Kind.WALL, Vector2i(-4, 1))
	var refusals := {
		Vector2i(-5, 0): Builder.Refusal.SEALS,
		Vector2i(3, 0): Builder.Refusal.SEALS,
		Vector2i(6, 4): Builder.Refusal.ON_MONSTER,
		Vector2i(11, 0): Builder.Refusal.IN_FOG,
	}
	for cell: Vector2i in refusals:
		var is_foretold: bool = builder.refusal_at(Tile.Kind.WALL, cell) == refusals[cell]
		var claim := (
			"a wall at %s is refused: %s" % [cell, Builder.Refusal.find_key(refusals[cell])]
		)
		checked.emit(is_foretold and not builder.build(Tile.Kind.WALL, cell), claim)
	checked.emit(builder.build(Tile.Kind.MUD, Vector2i(3, 0)), "mud may fill the last gap")


func _check_brute(gap: int, smashes: bool) -> void:
	var battle := _walled_battle(gap)
	var walls := battle.board.tiles.size()
	battle.waves.rest = INF
	battle.monsters.append(VoidMonster.new(VoidMonster.Breed.BRUTE, Vector2i(-8, 0), 1.0))
	_play(battle, 60.0, func() -> void: pass)
	var has_smashed := battle.board.tiles.size() < walls
	var claim := "a brute %s a gap of %d" % ["is too wide for" if smashes else "goes round to", gap]
	checked.emit(battle.health < Battle.FULL_HEALTH and has_smashed == smashes, claim)
