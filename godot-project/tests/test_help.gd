extends TestCase
## Holds the editor's help to the classes that the library really registers.

const RegisteredClass := preload("res://manual/registered_class.gd")
const ADDON := "res://addons/beeline/"

var _classes := RegisteredClass.all()


func test_every_member_has_help() -> void:
	for type: RegisteredClass in _classes.values():
		for member in type.signatures:
			check(
				type.help.get(member, "") != "", "%s has no help for its %s" % [type.name, member]
			)


func test_every_class_has_an_example_and_an_icon() -> void:
	var manifest := ConfigFile.new()
	manifest.load(ADDON + "beeline.gdextension")
	check(_classes.has("PathGrid"))
	for type: RegisteredClass in _classes.values():
		check("[codeblock" in type.help.get("description", ""), type.name + " has no example")
		var icon: String = manifest.get_value("icons", type.name, "")
		check(FileAccess.file_exists(ADDON + icon), type.name + " has no icon")


func test_every_link_leads_somewhere() -> void:
	var link := RegEx.create_from_string(r"\[(method|member|constant|signal) (?:(\w+)\.)?(\w+)\]")
	for type: RegisteredClass in _classes.values():
		for found in link.search_all("".join(type.help.values())):
			var target := found.get_string(2) if found.get_string(2) else type.name
			var is_there := _has(target, found.get_string(1), found.get_string(3))
			check(is_there, "%s links to %s" % [type.name, found.get_string()])


func _has(type: String, kind: String, member: String) -> bool:
	if type in _classes:
		return member in _classes[type].names_of(kind)
	match kind:
		"method":
			return ClassDB.class_has_method(type, member)
		"signal":
			return ClassDB.class_has_signal(type, member)
		"constant":
			return ClassDB.class_has_integer_constant(type, member)
	return not ClassDB.class_get_property_getter(type, member).is_empty()
