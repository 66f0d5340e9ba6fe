class_name GroundView
extends Sprite2D
## The floor, the spawn ring and the fog, all drawn by one shader from the board's light.

var _board: Board


func watch(board: Board) -> void:
	_board = board
	scale = Vector2.ONE * Art.CELL
	material.set_shader_parameter("build_radius", Board.BUILD_RADIUS)
	material.set_shader_parameter("spawn_radius", Board.SPAWN_RADIUS)
	board.changed.connect(_show_light)
	_show_light()


func _show_light() -> void:
	var size := Board.REGION.size
	var mask := Image.create_from_data(size.x, size.y, false, Image.FORMAT_L8, _board.light)
	texture = ImageTexture.create_from_image(mask)
