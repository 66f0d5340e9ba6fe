extends TestCase
## Runs the manual's examples, follows its links, and holds its reference to the editor's help.

const Page := preload("res://manual/page.gd")
const Reference := preload("res://manual/reference.gd")


func test_the_reference_says_what_the_help_says() -> void:
	var pages := Reference.new().pages()
	var files := DirAccess.get_files_at(ProjectSettings.globalize_path(Reference.FOLDER))
	check_equal(files.size(), pages.size(), "pages in docs/reference")
	for file in pages:
		var page := Page.open("docs/reference".path_join(file))
		check(page.text == pages[file], page.path + " is stale: run `cargo xtask reference`")


func test_every_example_runs_and_prints_what_it_states() -> void:
	check(not Page.open("README.md").blocks.is_empty())
	for page in Page.all():
		for fence in page.blocks:
			for fault in await page.try(fence, self):
				check(false, fault)


func test_a_wrong_result_is_a_fault() -> void:
	var page := _page("print(PathGrid.new().cell_to_world(Vector2i.ZERO))  # (0, 0)")
	var fault := 'a.md:4: states (0, 0), prints ["(0.5, 0.5)"]'
	check_equal(await page.try(3, self), PackedStringArray([fault]))


func test_a_result_that_is_never_printed_is_a_fault() -> void:
	var page := _page("if PathRoute.new().is_found():\n\tprint(1)  # 1")
	check_equal(await page.try(3, self), PackedStringArray(["a.md:5: states 1, prints []"]))


func test_an_example_that_is_untyped_or_calls_wrongly_does_not_compile() -> void:
	var causes := {
		"var grid = PathGrid.new()": "no static type",
		"PathGrid.new().find_route(Vector2i.ONE)": "Too few arguments",
		"grid.get_revision()": "not declared",
	}
	for code: String in causes:
		check_equal(expect_error([causes[code]], _page(code).compile.bind(3)), null)


func test_an_example_that_breaks_a_rule_raises_an_error() -> void:
	var example: Node = _page("PathGrid.new().set_solid(Vector2i.ZERO)").compile(3).new()
	add_child(example)
	expect_error(["set_solid"], example.run)


func test_every_link_leads_to_a_file_and_a_heading() -> void:
	var link := RegEx.create_from_string(r'(?:\]\(|src=")(?!https:)([^#)"]*)#?([^)"]*)')
	for page in Page.all():
		for found in link.search_all(page.text):
			var file := found.get_string(1)
			var target := page.path.get_base_dir().path_join(file) if file else page.path
			var anchor := found.get_string(2)
			var is_there := FileAccess.file_exists(Page.on_disk(target))
			is_there = is_there and (anchor.is_empty() or anchor in _anchors(Page.open(target)))
			check(is_there, "%s links to %s#%s" % [page.path, file, anchor])


func _anchors(page: Page) -> PackedStringArray:
	var anchors := PackedStringArray()
	var punctuation := RegEx.create_from_string(r"[^\w -]")
	for found in RegEx.create_from_string(r"(?m)^#+ (.*)").search_all(page.text):
		anchors.append(punctuation.sub(found.get_string(1), "", true).to_lower().replace(" ", "-"))
	return anchors


func _page(code: String) -> Page:
	return Page.new("a.md", "# A\n\n```gdscript\n%s\n```\n" % code)
