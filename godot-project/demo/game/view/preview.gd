class_name Preview
extends Node2D
## Shows under the pointer what a click would build, or why it would be refused.

const REFUSALS := {
	Builder.Refusal.TOO_FAR: "Too far from the beacon",
	Builder.Refusal.IN_FOG: "In the fog: build nearby to lift it",
	Builder.Refusal.PLAZA: "Too close to the beacon",
	Builder.Refusal.ON_MONSTER: "A monster is in the way",
	Builder.Refusal.SEALS: "That would close the last way to the beacon",
}

@export var stage: Stage
@export var hint: Label

var battle: Battle
var builder: Builder
var chosen := Tile.Kind.TOWER

var _cell: Vector2i
var _kind: Tile.Kind
var _is_allowed := false


func _process(_delta: float) -> void:
	visible = stage.pointer.is_finite() and not battle.is_over()
	if visible:
		_cell = cell_at(stage.to_world(stage.pointer))
		visible = _cell.length() < Board.SPAWN_RADIUS
	hint.visible = visible
	if visible:
		_kind = kind_at(_cell)
		var refusal := builder.refusal_at(_kind, _cell)
		_is_allowed = refusal == Builder.Refusal.NONE
		_show_hint(refusal)
		queue_redraw()


func _draw() -> void:
	var color := Palette.CYAN if _is_allowed else Palette.RED
	var is_free := not battle.board.tiles.has(_cell)
	if Tile.reach_of(_kind) > 0 and (_is_allowed or builder.is_upgrade(_kind, _cell)):
		for cell in battle.board.find_covered(_kind, _cell):
			draw_rect(Art.square(cell), Color(Palette.CYAN, 0.12))
	if is_free:
		draw_texture_rect(Art.TILES[_kind], Art.square(_cell), false, Color(1, 1, 1, 0.6))
	if is_free and not _is_allowed:
		draw_rect(Art.square(_cell), Color(color, 0.45))
	draw_rect(Art.square(_cell), color, false, 2.5)


func cell_at(point: Vector2) -> Vector2i:
	return battle.board.grid.world_to_cell(point / Art.CELL)


## What a click builds here: a gun is upgraded whatever is chosen.
func kind_at(cell: Vector2i) -> Tile.Kind:
	var tile: Tile = battle.board.tiles.get(cell)
	return tile.kind if tile and tile.is_gun() else chosen


func _describe(refusal: Builder.Refusal) -> String:
	var tile: Tile = battle.board.tiles.get(_cell)
	if tile and tile.kind == Tile.Kind.ROCK:
		return "A rock: it blocks monsters and sight"
	if REFUSALS.has(refusal):
		return REFUSALS[refusal]
	var lines := PackedStringArray()
	if tile:
		var level := ", level %d" % tile.level if tile.is_gun() else ""
		lines.append(
			"%s%s. Right click sells: +%d" % [Art.name_of(tile.kind), level, tile.refund()]
		)
	if refusal in [Builder.Refusal.NONE, Builder.Refusal.TOO_DEAR]:
		var offer := "%s: %d energy" if _is_allowed else "%s needs %d energy"
		lines.append(
			offer % ["Upgrade" if tile else Art.name_of(_kind), builder.price_at(_kind, _cell)]
		)
	return "\n".join(lines)


## A refusal of the place is told at the pointer. All else stays at the foot, clear of the fight.
func _show_hint(refusal: Builder.Refusal) -> void:
	var is_warning := not _is_allowed and not battle.board.tiles.has(_cell)
	hint.text = _describe(refusal)
	hint.add_theme_color_override("font_color", Palette.RED if is_warning else Palette.TEXT)
	hint.reset_size()
	var room := stage.size - hint.size
	if REFUSALS.has(refusal):
		hint.position = (stage.pointer + Vector2(18, 22)).min(room)
	else:
		hint.position = Vector2(room.x / 2.0, room.y - 8.0)
