extends SceneTree
## Unloading the library cancels background searches and ends its threads, and it then loads afresh.
## The classes are reached by name, because a script that names them could not outlive them.

const MANIFEST := "res://addons/beeline/beeline.gdextension"
const SIDE := 400


func _initialize() -> void:
	for _round in 3:
		_start_searches()
		await process_frame
		if GDExtensionManager.unload_extension(MANIFEST) != GDExtensionManager.LOAD_STATUS_OK:
			push_error("the library did not unload")
		await process_frame
		if GDExtensionManager.load_extension(MANIFEST) != GDExtensionManager.LOAD_STATUS_OK:
			push_error("the library did not load")
	quit()


func _start_searches() -> void:
	var grid: Object = ClassDB.instantiate("PathGrid")
	grid.region = Rect2i(0, 0, SIDE, SIDE)
	for line in SIDE:
		grid.fill_cost(Rect2i(line, 0, 1, SIDE), 1 + line % 3)
	if not grid.find_route_async(Vector2i.ZERO, Vector2i.ONE).finish().is_found():
		push_error("a background search found nothing")
	for _search in 500:
		grid.find_route_async(Vector2i.ZERO, Vector2i.ONE * (SIDE - 1))
