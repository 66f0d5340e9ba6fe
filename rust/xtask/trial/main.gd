extends Node
## Prints a route round a wall, for `cargo xtask test` to read.


func _ready() -> void:
	var route := PathGrid.from_text(".#.\n.3.").find_route(Vector2i(0, 0), Vector2i(2, 0))
	print("cost %d by %s" % [route.cost, route.get_cells()])
	get_tree().quit()
