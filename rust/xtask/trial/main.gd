extends Node
## Prints a route round a wall, for `cargo xtask test` to read, or runs the scene that it is given.


func _ready() -> void:
	var arguments := OS.get_cmdline_user_args()
	if not arguments.is_empty():
		add_child((load(arguments[0]) as PackedScene).instantiate())
		return
	var route := PathGrid.from_text(".#.\n.3.").find_route(Vector2i(0, 0), Vector2i(2, 0))
	print("cost %d by %s" % [route.cost, route.get_cells()])
	get_tree().quit()
