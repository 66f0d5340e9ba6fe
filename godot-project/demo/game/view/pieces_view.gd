class_name PiecesView
extends Node2D
## Draws the tiles, the beacon, the monsters and the ways that they mean to go.

const IN_FOG := Color(0.7, 0.7, 0.8, 0.65)
const FLASH := Color(3.0, 3.0, 3.0)
const FLASH_TIME := 0.08

var battle: Battle
## How far the picture is from the battle's last tick to its next, 0..1.
var blend := 0.0


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	_draw_ground_tiles()
	for monster in battle.monsters:
		_draw_way(monster)
	for gun in battle.board.guns:
		_draw_gun(gun)
	_draw_beacon()
	for monster in battle.monsters:
		_draw_monster(monster)
	for tile: Tile in battle.board.tiles.values():
		Art.health_bar(self, tile.cell, 0.8, tile.health / tile.full_health())
	for monster in battle.monsters:
		var share := monster.health / monster.full_health
		Art.health_bar(self, _position_of(monster), 0.8 * monster.size, share)


func _position_of(monster: VoidMonster) -> Vector2:
	return monster.last_position.lerp(monster.position, blend)


func _tint_at(point: Vector2) -> Color:
	return Color.WHITE if battle.board.is_lit(point.round()) else IN_FOG


func _draw_ground_tiles() -> void:
	for tile: Tile in battle.board.tiles.values():
		if not tile.is_gun():
			var picture: Texture2D = Art.TILES[tile.kind]
			draw_texture_rect(picture, Art.square(tile.cell), false, _tint_at(tile.cell))


func _draw_gun(gun: Tile) -> void:
	var recoil := maxf(gun.cooldown / gun.reload_time(), 0.0) ** 3.0
	if gun.kind == Tile.Kind.TOWER:
		draw_texture_rect(Art.TOWER_BASE, Art.square(gun.cell), false)
		var at := Vector2(gun.cell) - gun.aim * recoil * 0.12
		Art.stamp(self, Art.TOWER_GUN, at, 0.8 + 0.15 * gun.level, gun.aim.angle(), Color.WHITE)
	else:
		draw_texture_rect(Art.TILES[gun.kind], Art.square(gun.cell, 1.0 + 0.2 * recoil), false)
	for pip in gun.level - 1:
		var mark := Art.square(Vector2(gun.cell) + Vector2(0.3 * pip - 0.32, 0.34), 0.22)
		draw_rect(mark.grow(1.5), Palette.VOID)
		draw_rect(mark, Palette.HONEY)


func _draw_beacon() -> void:
	var life := float(battle.health) / Battle.FULL_HEALTH
	var glow := Art.square(Vector2.ZERO, 4.5 + 0.5 * sin(battle.time * 2.5))
	draw_texture_rect(Art.GLOW, glow, false, Color(Palette.HONEY, 0.7 * life))
	var tint := Color.WHITE if battle.health > 0 else Color.DIM_GRAY
	draw_texture_rect(Art.BEACON, Art.square(Vector2.ZERO, 1.8), false, tint)
	if battle.health > 0:
		var color := Palette.RED.lerp(Palette.HONEY, life)
		draw_arc(Vector2.ZERO, 1.2 * Art.CELL, -PI / 2, TAU * life - PI / 2, 48, color, 3.0, true)


func _draw_way(monster: VoidMonster) -> void:
	if monster.ahead.is_empty():
		return
	var points := PackedVector2Array([_position_of(monster) * Art.CELL])
	points.append(monster.center_at(monster.cell) * Art.CELL)
	for cell in monster.ahead:
		points.append(monster.center_at(cell) * Art.CELL)
	draw_polyline(points, Color(Art.COLORS[monster.breed], 0.38), 2.0 * monster.size, true)


func _draw_monster(monster: VoidMonster) -> void:
	var at := _position_of(monster)
	var tint := FLASH if monster.since_hit < FLASH_TIME else _tint_at(at)
	var lunge := monster.heading * 0.25 * maxf(monster.cooldown / Battle.BITE_TIME, 0.0) ** 2.0
	var side := 0.6 if monster.breed == VoidMonster.Breed.MITE else 0.98 * monster.size
	var sway := 0.12 * sin(9.0 * battle.time * monster.speed + monster.get_instance_id() % 97)
	Art.stamp(
		self, Art.MONSTERS[monster.breed], at + lunge, side, monster.heading.angle() + sway, tint
	)
