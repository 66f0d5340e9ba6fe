class_name Builder
extends RefCounted
## The player's side of a battle: what may be built where, and for how much.

## Why something cannot be built.
enum Refusal { NONE, TOO_FAR, IN_FOG, PLAZA, TAKEN, TOP_LEVEL, ON_MONSTER, SEALS, TOO_DEAR }

var _battle: Battle
var _board: Board


func _init(battle: Battle) -> void:
	_battle = battle
	_board = battle.board


## Building a gun on one of its own kind upgrades it.
func is_upgrade(kind: Tile.Kind, cell: Vector2i) -> bool:
	var tile: Tile = _board.tiles.get(cell)
	return tile != null and tile.kind == kind and tile.is_gun()


func price_at(kind: Tile.Kind, cell: Vector2i) -> int:
	return Tile.price_of(kind, _board.tiles[cell].level + 1 if is_upgrade(kind, cell) else 1)


func refusal_at(kind: Tile.Kind, cell: Vector2i) -> Refusal:
	var refusal := Refusal.NONE
	if not is_upgrade(kind, cell):
		refusal = _refusal_of_ground(cell)
		if refusal == Refusal.NONE and kind != Tile.Kind.MUD:
			refusal = _refusal_of_blocking(cell)
	elif _board.tiles[cell].level == Tile.TOP_LEVEL:
		refusal = Refusal.TOP_LEVEL
	if refusal == Refusal.NONE and price_at(kind, cell) > _battle.energy:
		return Refusal.TOO_DEAR
	return refusal


## Builds or upgrades, unless that is refused.
func build(kind: Tile.Kind, cell: Vector2i) -> bool:
	if _battle.is_over() or refusal_at(kind, cell) != Refusal.NONE:
		return false
	var price := price_at(kind, cell)
	if is_upgrade(kind, cell):
		_board.tiles[cell].level += 1
	else:
		_board.add(Tile.new(kind, cell))
	var tile: Tile = _board.tiles[cell]
	tile.health = tile.full_health()
	tile.worth += price
	_battle.energy -= price
	_battle.replan()
	return true


func sell(cell: Vector2i) -> bool:
	var tile: Tile = _board.tiles.get(cell)
	if _battle.is_over() or tile == null or tile.kind == Tile.Kind.ROCK:
		return false
	_battle.energy += tile.refund()
	_board.remove(tile)
	_battle.replan()
	return true


func _refusal_of_ground(cell: Vector2i) -> Refusal:
	if not _board.is_within_bounds(cell):
		return Refusal.TOO_FAR
	if _board.tiles.has(cell):
		return Refusal.TAKEN
	if Board.PLAZA.has_point(cell):
		return Refusal.PLAZA
	return Refusal.NONE if _board.is_lit(cell) else Refusal.IN_FOG


func _refusal_of_blocking(cell: Vector2i) -> Refusal:
	var walkers: Array[Vector2i] = []
	for monster in _battle.monsters:
		if monster.claim.has_point(cell):
			return Refusal.ON_MONSTER
		walkers.append(monster.cell)
	return Refusal.SEALS if _board.would_seal(cell, walkers) else Refusal.NONE
