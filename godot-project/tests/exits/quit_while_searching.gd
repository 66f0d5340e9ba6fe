extends SceneTree
## Quitting cancels background searches: running, queued, awaited or just ended.

const RoughGround := preload("../graphs/rough_ground.gd")
const CORNER := Vector2i(599, 599)

var _grid := RoughGround.grid(600)


class Monster:
	extends Node

	func chase(grid: PathGrid) -> void:
		await grid.find_route_async(Vector2i.ZERO, CORNER).finished

	func hunt(grid: PathGrid) -> void:
		await chase(grid)


func _initialize() -> void:
	# Far more work than fits into the time that a script is given to exit.
	for _search in 5000:
		_grid.find_route_async(Vector2i.ZERO, CORNER)
	RoughGround.chain(1000).find_route_async(0, 999)
	_grid.find_routes([Vector2i.ZERO], [Vector2i.ONE])
	_await_a_route()
	for index in 4:
		var monster := Monster.new()
		root.add_child(monster)
		monster.call("chase" if index < 2 else "hunt", _grid)
		if index % 2 == 0:
			monster.queue_free()
	await process_frame
	quit()


func _finalize() -> void:
	_grid.begin_search(Vector2i.ZERO, Vector2i.ONE).finish()
	_grid.find_route_async(Vector2i.ZERO, Vector2i.ONE)


func _await_a_route() -> void:
	await _grid.find_route_async(Vector2i.ZERO, CORNER).finished
