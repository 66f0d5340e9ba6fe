extends TestCase

const Samples := preload("saved/samples.gd")
const FORMATS: Array[String] = ["tres", "res"]

var _folder := DirAccess.create_temp("beeline")


func test_files_keep_everything() -> void:
	for sample in _samples() + _new_resources():
		for format in FORMATS:
			_check_same(_load(_save(sample, format)), sample)


func test_the_first_versions_files_still_open() -> void:
	for format in FORMATS:
		_check_same(_load("res://tests/saved/grid_1." + format), Samples.grid())
		_check_same(_load("res://tests/saved/waypoints_1." + format), Samples.waypoints())
		_check_same(_load("res://tests/saved/options_1." + format), Samples.options())


func test_duplicates_keep_everything() -> void:
	for sample in _samples() + _new_resources():
		_check_same(sample.duplicate(), sample)
		_check_same(sample.duplicate(true), sample)


func test_a_duplicate_is_a_map_of_its_own_and_remembers_costs() -> void:
	var grid := Samples.grid()
	var copy: PathGrid = grid.duplicate()
	copy.set_solid(Vector2i(2, 1), false)
	check_equal(copy.get_cost(Vector2i(2, 1)), 0.1)
	check(grid.is_solid(Vector2i(2, 1)))


func test_a_deep_duplicate_of_options_has_lists_of_its_own() -> void:
	var options := Samples.options()
	var copy: PathOptions = options.duplicate(true)
	copy.blocked_cells.clear()
	copy.terrain_costs.clear()
	_check_same(options, Samples.options())


func test_a_scene_keeps_the_grid_that_is_built_into_it() -> void:
	var node := Node.new()
	node.set_meta("grid", Samples.grid())
	var scene := PackedScene.new()
	scene.pack(node)
	node.free()
	for format: String in ["tscn", "scn"]:
		var copy := (_load(_save(scene, format)) as PackedScene).instantiate()
		_check_same(copy.get_meta("grid"), Samples.grid())
		copy.free()


func test_loading_on_threads() -> void:
	for sample in _samples():
		for format in FORMATS:
			var path := _save(sample, format)
			check_equal(ResourceLoader.load_threaded_request(path, "", true), OK)
			_check_same(ResourceLoader.load_threaded_get(path), sample)


func test_a_megacell_of_walls_takes_under_200_kb() -> void:
	var grid := PathGrid.create(Rect2i(0, 0, 1024, 1024))
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var costs := PackedFloat64Array()
	for _cell in grid.region.get_area():
		costs.append(random.randi() % 2)
	grid.set_costs(grid.region, costs)
	var path := _save(grid, "res")
	check(FileAccess.get_file_as_bytes(path).size() < 200_000)
	check((_load(path) as PathGrid).get_costs(grid.region) == costs)


func test_restoring_a_live_grid_reaches_its_fields_and_searches() -> void:
	var grid := PathGrid.from_text("...")
	var field := grid.create_field([Vector2i.ZERO])
	var search := grid.begin_search(Vector2i.ZERO, Vector2i(2, 0))
	var revision := grid.get_revision()
	grid.stored_data = PathGrid.from_text("555").stored_data
	check(grid.get_revision() > revision)
	check_equal(field.get_cost(Vector2i(2, 0)), 10.0)
	check_equal(search.step(), PathRoute.STATUS_STALE)


func test_restoring_the_same_map_is_no_edit() -> void:
	var grid := Samples.grid()
	var moved: PathGrid = grid.duplicate()
	moved.origin += Vector2.ONE
	await frames(2)
	var revision := grid.get_revision()
	var origins: Array[Vector2] = []
	var watched: WeakRef = weakref(grid)
	grid.changed.connect(func() -> void: origins.append(watched.get_ref().origin))
	for source: PathGrid in [grid, moved]:
		grid.stored_data = source.stored_data
		await frames(2)
	check_equal(grid.get_revision(), revision)
	check_equal(origins, [moved.origin])


func test_restoring_a_map_that_differs_in_one_thing_takes_it_over() -> void:
	var edits: Array[Array] = [
		["set_cost", Vector2i.ZERO, 2.0],
		["set_terrain", Vector2i.ZERO, 2],
		["set_sight", Vector2i.ZERO, PathGrid.SIGHT_OPAQUE],
		["set_step_blocked", Vector2i.ZERO, Vector2i.RIGHT],
		["add_link", Vector2i.ZERO, Vector2i.RIGHT, 2.0],
		["set_diagonal_cost", 2.0],
		["set_diagonal_mode", PathGrid.DIAGONAL_MODE_ALWAYS],
		["set_region", Rect2i(1, 0, 2, 1)],
	]
	for edit in edits:
		var grid := PathGrid.from_text("..")
		var other: PathGrid = grid.duplicate()
		other.callv(edit[0], edit.slice(1))
		grid.stored_data = other.stored_data
		check_equal(grid.stored_data, other.stored_data, edit[0])


func test_good_data_replaces_refused_data_though_it_changes_nothing() -> void:
	for empty: Resource in [PathGrid.new(), PathWaypoints.new()]:
		var data: PackedByteArray = empty.stored_data
		expect_error(["format version 2"], empty.set.bind("stored_data", _from_the_future(data)))
		empty.stored_data = data
		check_equal(empty.stored_data, data)


func test_bad_data_is_one_error_and_changes_nothing() -> void:
	for sample: Resource in [Samples.grid(), PathGrid.from_text("2#"), Samples.waypoints()]:
		var facts := Samples.facts(sample)
		var data: PackedByteArray = sample.stored_data
		var damaged := data.duplicate()
		damaged[30] ^= 1
		var cases := {
			"0 bytes": PackedByteArray(),
			"cut short": data.slice(0, -1),
			"checksum": damaged,
			"another kind": "This is not a map.".to_utf8_buffer(),
			"format version 2": _from_the_future(data),
		}
		for cause: String in cases:
			var member := sample.get_class() + ".set_stored_data"
			expect_error([member, cause], sample.set.bind("stored_data", cases[cause]))
			check_equal(Samples.facts(sample), facts)
			check_equal(sample.stored_data, data)


func test_a_file_that_cannot_be_read_is_empty_and_survives_being_saved_again() -> void:
	var data := _from_the_future(Samples.grid().stored_data)
	var path := _folder.get_current_dir().path_join("newer.tres")
	var file := FileAccess.open(path, FileAccess.WRITE)
	file.store_line('[gd_resource type="PathGrid" format=3]\n\n[resource]')
	file.store_line("stored_data = " + var_to_str(data))
	file.close()
	var grid: PathGrid = expect_error(["format version 2"], _load.bind(path))
	_check_same(grid, PathGrid.new())
	grid = expect_error(["format version 2"], _load.bind(_save(grid, "res")))
	check_equal(grid.stored_data, data)
	grid.region = Rect2i(0, 0, 2, 2)
	_check_same(_load(_save(grid, "res")), grid)


func test_a_region_grows_one_field_at_a_time() -> void:
	var grid := PathGrid.new()
	for region: Rect2i in [Rect2i(), Rect2i(-4, 0, 0, 0), Rect2i(-4, 0, 0, 3), Rect2i(-4, 0, 9, 0)]:
		grid.region = region
		check_equal(grid.region, region)
		_check_same(grid.duplicate(), grid)
		grid.diagonal_mode = PathGrid.DIAGONAL_MODE_ALWAYS
		grid.fill_cost(Rect2i(-9, -9, 99, 99), 2.0)
		check_equal(grid.find_route(Vector2i.ZERO, Vector2i.ONE).status, PathRoute.STATUS_NO_ROUTE)
		check_equal(grid.create_field([Vector2i.ZERO]).get_cells().size(), 0)
		check_equal(grid.find_nearest_open(Vector2i.ONE), Vector2i.ONE)
		check_equal(LineTools.get_visibility_mask(grid, [Vector2i.ZERO]).size(), 0)
	expect_error(["set_region", "16384"], grid.set_region.bind(Rect2i(0, 0, 99999, 0)))
	grid.region.size.y = 5
	check(grid.find_route(Vector2i.ZERO, Vector2i.ONE).is_found())
	expect_error(["set_region", "16384"], grid.set_region.bind(Rect2i(0, 0, 9, 0)))


func _samples() -> Array[Resource]:
	return [Samples.grid(), Samples.waypoints(), Samples.options()]


func _new_resources() -> Array[Resource]:
	return [PathGrid.new(), PathWaypoints.new(), PathOptions.new()]


func _check_same(actual: Resource, expected: Resource) -> void:
	check(actual != expected and Samples.facts(actual) == Samples.facts(expected), str(expected))


func _save(resource: Resource, format: String) -> String:
	var path := _folder.get_current_dir().path_join("%x.%s" % [randi(), format])
	check_equal(ResourceSaver.save(resource, path), OK)
	return path


func _load(path: String) -> Resource:
	return ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)


func _from_the_future(data: PackedByteArray) -> PackedByteArray:
	var newer := data.duplicate()
	newer.encode_u32(4, 2)
	return newer
