class_name Battle
extends RefCounted
## One game, from the first wave to a win or a loss. It draws nothing, and its seed decides all.

signal spawned(monster: VoidMonster)
signal fired(gun: Tile, target: VoidMonster)
signal killed(monster: VoidMonster)
signal bitten(tile: Tile, monster: VoidMonster)
signal destroyed(tile: Tile)
signal rock_fell(rock: Tile)
signal beacon_hit
signal ended

enum Outcome { UNDECIDED, WON, LOST }

## Seconds. Short enough that no monster moves a quarter of a cell, as a field requires.
const TICK := 0.05
const FULL_HEALTH := 20
const FIRST_ENERGY := 90
## Energy and beacon health for each wave held.
const WAVE_PAY := 15
const WAVE_HEALING := 2
const FIRST_ROCKS := 30
## Rammers eat rocks, so more fall after each wave, far out.
const WAVE_ROCKS := 5
const BEACON_RADIUS := 0.9
const BITE := 6.0
const BITE_TIME := 0.6

var board := Board.new()
var navigator: Navigator
var waves: Waves
var monsters: Array[VoidMonster] = []
var outcome := Outcome.UNDECIDED
var health := FULL_HEALTH
var energy := FIRST_ENERGY
var kills := 0
var time := 0.0

var _random := RandomNumberGenerator.new()


func _init(game_seed: int) -> void:
	_random.seed = game_seed
	for rock in FIRST_ROCKS:
		board.drop_rock(_random, 4.5)
	navigator = Navigator.new(board)
	waves = Waves.new(_random, board.spawn_ring)
	waves.spawned.connect(_on_spawned)
	waves.cleared.connect(_on_wave_cleared)


func is_over() -> bool:
	return outcome != Outcome.UNDECIDED


func tick() -> void:
	if is_over():
		return
	time += TICK
	waves.tick(TICK, monsters.size())
	for monster: VoidMonster in monsters.duplicate():
		_move(monster)
	for gun in board.guns:
		gun.cooldown -= TICK
		if gun.cooldown <= 0.0:
			_fire(gun)
	if health == 0:
		_end(Outcome.LOST)


## Starts the next wave now, and pays for the seconds given up.
func call_wave() -> void:
	if waves.is_resting() and not is_over():
		energy += early_bonus()
		waves.begin()


func early_bonus() -> int:
	return ceili(waves.rest / 2.0)


func cycle_mode() -> void:
	navigator.mode = ((navigator.mode + 1) % Navigator.Mode.size()) as Navigator.Mode
	replan()


## Monsters plan as they move; this shows the player their new routes during a pause too.
func replan() -> void:
	for monster in monsters:
		navigator.plan(monster)


func _move(monster: VoidMonster) -> void:
	monster.cooldown -= TICK
	monster.since_hit += TICK
	var obstacle := navigator.advance(monster, TICK)
	if obstacle and monster.cooldown <= 0.0:
		_bite(monster, obstacle)
	if monster.position.length() < BEACON_RADIUS:
		monsters.erase(monster)
		health = maxi(health - monster.harm, 0)
		beacon_hit.emit()


func _bite(monster: VoidMonster, tile: Tile) -> void:
	monster.cooldown = BITE_TIME
	tile.health -= BITE * monster.harm
	bitten.emit(tile, monster)
	if tile.health <= 0.0:
		board.remove(tile)
		destroyed.emit(tile)


func _fire(gun: Tile) -> void:
	var targets: Array[VoidMonster] = []
	var foremost: VoidMonster = null
	for monster in monsters:
		if gun.covered.has(Vector2i(monster.position.round())):
			targets.append(monster)
			if not foremost or monster.position.length() < foremost.position.length():
				foremost = monster
	if not foremost:
		return
	if gun.kind == Tile.Kind.TOWER:
		targets = [foremost]
	gun.cooldown = gun.reload_time()
	gun.aim = Vector2(gun.cell).direction_to(foremost.position)
	fired.emit(gun, foremost)
	for target in targets:
		_wound(target, gun.damage())


func _wound(monster: VoidMonster, damage: float) -> void:
	monster.health -= damage
	monster.since_hit = 0.0
	if monster.health <= 0.0:
		monsters.erase(monster)
		energy += monster.pay
		kills += 1
		killed.emit(monster)


func _end(result: Outcome) -> void:
	outcome = result
	ended.emit()


func _on_spawned(monster: VoidMonster) -> void:
	monsters.append(monster)
	spawned.emit(monster)


func _on_wave_cleared() -> void:
	energy += WAVE_PAY
	health = mini(health + WAVE_HEALING, FULL_HEALTH)
	for tile: Tile in board.tiles.values():
		tile.health = tile.full_health()
	if waves.is_last():
		_end(Outcome.WON)
		return
	for attempt in WAVE_ROCKS:
		var rock := board.drop_rock(_random, 7.0)
		if rock:
			rock_fell.emit(rock)
