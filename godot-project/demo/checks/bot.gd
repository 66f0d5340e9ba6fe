class_name Bot
extends RefCounted
## Plays a battle by a simple plan: guns round the beacon, a wall with a muddy gate, then upgrades.

## No game takes this many seconds.
const LONGEST_GAME := 1500.0
const WALL_RADIUS := 5
const TOWERS: Array[Vector2i] = [
	Vector2i(-2, 0),
	Vector2i(1, 2),
	Vector2i(1, -2),
	Vector2i(3, 1),
	Vector2i(-1, -3),
	Vector2i(-1, 3),
	Vector2i(3, -1)
]
const PULSARS: Array[Vector2i] = [Vector2i(-3, 2), Vector2i(-3, -2)]
const LATE_TOWERS: Array[Vector2i] = [
	Vector2i(0, 2), Vector2i(2, -2), Vector2i(-2, -1), Vector2i(2, 0)
]

var _battle: Battle
var _builder: Builder
## What is to be built, in order: [kind, cell, level].
var _plan: Array[Array] = []


func _init(battle: Battle) -> void:
	_battle = battle
	_builder = Builder.new(battle)
	_plan_tiles(Tile.Kind.TOWER, TOWERS.slice(0, 3))
	for cell in LineTools.get_ring_cells(Board.BEACON, WALL_RADIUS):
		var is_gate := cell.x < 0 and absi(cell.y) <= 1
		_plan_tiles(Tile.Kind.MUD if is_gate else Tile.Kind.WALL, [cell])
	for level in range(1, Tile.TOP_LEVEL + 1):
		_plan_tiles(Tile.Kind.TOWER, TOWERS.slice(0, 3), level)
		_plan_tiles(Tile.Kind.PULSAR, PULSARS, level)
		_plan_tiles(Tile.Kind.TOWER, TOWERS.slice(3), level)
		_plan_tiles(Tile.Kind.MUD, LineTools.get_ring_cells(Board.BEACON, WALL_RADIUS - 1))
	for level in range(1, Tile.TOP_LEVEL + 1):
		_plan_tiles(Tile.Kind.TOWER, LATE_TOWERS, level)


## Buys the first thing of the plan that is missing, or saves up for it.
func act() -> void:
	for order in _plan:
		var tile: Tile = _battle.board.tiles.get(order[1])
		if tile and tile.level >= order[2]:
			continue
		if _builder.refusal_at(order[0], order[1]) == Builder.Refusal.TOO_DEAR:
			return
		if _builder.build(order[0], order[1]):
			return


## Plays one second.
func play_second() -> void:
	act()
	for tick in roundi(1.0 / Battle.TICK):
		_battle.tick()


func _plan_tiles(kind: Tile.Kind, cells: Array[Vector2i], level := 1) -> void:
	for cell in cells:
		_plan.append([kind, cell, level])
