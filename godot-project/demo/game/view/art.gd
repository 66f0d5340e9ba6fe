class_name Art
## How the game's pieces look and what they are called.

## Pixels to a cell, before any zoom.
const CELL := 32.0
const BEACON := preload("res://demo/look/art/beacon.svg")
const GLOW := preload("res://demo/look/art/glow.svg")
const TOWER_BASE := preload("res://demo/look/art/tower_base.svg")
const TOWER_GUN := preload("res://demo/look/art/tower_gun.svg")
const TILES := {
	Tile.Kind.TOWER: preload("res://demo/look/art/tower.svg"),
	Tile.Kind.PULSAR: preload("res://demo/look/art/pulsar.svg"),
	Tile.Kind.WALL: preload("res://demo/look/art/wall.svg"),
	Tile.Kind.MUD: preload("res://demo/look/art/mud.svg"),
	Tile.Kind.ROCK: preload("res://demo/look/art/rock.svg"),
}
const MONSTERS := {
	VoidMonster.Breed.RAMMER: preload("res://demo/look/art/rammer.svg"),
	VoidMonster.Breed.SEEKER: preload("res://demo/look/art/seeker.svg"),
	VoidMonster.Breed.MITE: preload("res://demo/look/art/mite.svg"),
	VoidMonster.Breed.BRUTE: preload("res://demo/look/art/brute.svg"),
}
const COLORS := {
	VoidMonster.Breed.RAMMER: Palette.RED,
	VoidMonster.Breed.SEEKER: Palette.ORANGE,
	VoidMonster.Breed.MITE: Palette.GREEN,
	VoidMonster.Breed.BRUTE: Palette.VIOLET,
}


static func name_of(kind: Tile.Kind) -> String:
	return Tile.Kind.find_key(kind).capitalize()


## The pixels of a square `side` cells wide round a point of the battle.
static func square(center: Vector2, side := 1.0) -> Rect2:
	return Rect2((center - Vector2.ONE * side / 2.0) * CELL, Vector2.ONE * side * CELL)


## Draws a picture `side` cells wide, turned by `angle`.
static func stamp(
	canvas: CanvasItem, picture: Texture2D, at: Vector2, side: float, angle: float, tint: Color
) -> void:
	canvas.draw_set_transform(at * CELL, angle)
	canvas.draw_texture_rect(picture, square(Vector2.ZERO, side), false, tint)
	canvas.draw_set_transform(Vector2.ZERO)


## Draws a health bar above a piece, unless the piece is whole.
static func health_bar(canvas: CanvasItem, at: Vector2, side: float, share: float) -> void:
	if share < 1.0:
		var bar := Rect2(square(at, side).position - Vector2(0, 3), Vector2(side * CELL, 4))
		canvas.draw_rect(bar, Palette.VOID)
		bar.size.x *= share
		canvas.draw_rect(bar, Palette.RED.lerp(Palette.GREEN, share))
