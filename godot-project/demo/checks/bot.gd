class_name Bot
extends RefCounted
## Plays a battle by a simple plan: guns round the beacon, a wall with gates, then upgrades.

const GUN_RADIUS := 2
const WALL_RADIUS := 5

var _battle: Battle
## What is to be built, in order: [kind, cell, level].
var _plan: Array[Array] = []


func _init(battle: Battle) -> void:
	_battle = battle
	var posts := LineTools.get_ring_cells(Board.BEACON, GUN_RADIUS)
	_plan_guns(Tile.Kind.TOWER, [posts[0], posts[4], posts[8], posts[2]], 1)
	_plan_guns(Tile.Kind.PULSAR, [posts[6]], 1)
	_plan_guns(Tile.Kind.TOWER, [posts[10]], 1)
	for cell in LineTools.get_ring_cells(Board.BEACON, WALL_RADIUS):
		var is_gate := cell.x < 0 and absi(cell.y) <= 1
		_plan.append([Tile.Kind.MUD if is_gate else Tile.Kind.WALL, cell, 1])
	var gatehouse: Array[Vector2i] = [Vector2i(-3, -2), Vector2i(-3, 2)]
	var towers: Array[Vector2i] = [posts[4], posts[8], posts[0], posts[2], posts[10]]
	towers.append_array([Vector2i(2, 2), Vector2i(2, -2), Vector2i(0, 3), Vector2i(0, -3)])
	for level in range(1, Tile.TOP_LEVEL + 1):
		_plan_guns(Tile.Kind.PULSAR, gatehouse, level)
		_plan_guns(Tile.Kind.TOWER, towers, level)
		_plan_guns(Tile.Kind.PULSAR, [posts[6]], level)


## Buys the first thing of the plan that is missing, or saves up for it.
func act() -> void:
	for order in _plan:
		var tile: Tile = _battle.board.tiles.get(order[1])
		if tile and tile.level >= order[2]:
			continue
		if _battle.refusal_at(order[0], order[1]) == Battle.Refusal.TOO_DEAR:
			return
		if _battle.build(order[0], order[1]):
			return


## Plays one second.
func play_second() -> void:
	act()
	for tick in roundi(1.0 / Battle.TICK):
		_battle.tick()


func _plan_guns(kind: Tile.Kind, cells: Array[Vector2i], level: int) -> void:
	for cell in cells:
		_plan.append([kind, cell, level])
