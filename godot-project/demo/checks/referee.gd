class_name Referee
extends RefCounted
## Watches a battle tick by tick for monsters that enter a wall, jump or stall.

## Seconds for which a monster may stay within a cell of one spot without biting.
const PATIENCE := 8.0

var fouls := PackedStringArray()

var _battle: Battle
## VoidMonster -> where it last made progress (x, y) and when (z).
var _progress := {}
var _revision := -1


func _init(battle: Battle) -> void:
	_battle = battle


func inspect() -> void:
	# A changed map may rightly send a monster back the way it came.
	if _revision != _battle.board.grid.get_revision():
		_revision = _battle.board.grid.get_revision()
		_progress.clear()
	for monster in _battle.monsters:
		if _is_in_wall(monster):
			_call_foul(monster, "is in a wall")
		if monster.position.distance_to(monster.last_position) > 0.25:
			_call_foul(monster, "jumped")
		if _is_stalled(monster):
			_call_foul(monster, "has stalled")


func _is_in_wall(monster: VoidMonster) -> bool:
	# A mite is a point; the others fill their footprint.
	var half := 0.0 if monster.breed == VoidMonster.Breed.MITE else monster.size / 2.0 - 0.01
	var grid := _battle.board.grid
	var first := grid.world_to_cell(monster.position - Vector2(half, half))
	var last := grid.world_to_cell(monster.position + Vector2(half, half))
	return _battle.board.find_obstacle(Rect2i(first, last - first + Vector2i.ONE)) != null


func _is_stalled(monster: VoidMonster) -> bool:
	var last: Vector3 = _progress.get(monster, Vector3.INF)
	if monster.cooldown > 0.0 or monster.position.distance_to(Vector2(last.x, last.y)) > 1.0:
		_progress[monster] = Vector3(monster.position.x, monster.position.y, _battle.time)
		return false
	return _battle.time - last.z > PATIENCE


func _call_foul(monster: VoidMonster, foul: String) -> void:
	var breed: String = VoidMonster.Breed.find_key(monster.breed)
	fouls.append("at %.2f s a %s at %s %s" % [_battle.time, breed, monster.position, foul])
