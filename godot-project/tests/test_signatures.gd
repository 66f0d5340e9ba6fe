extends TestCase
## Games are written against these names, argument orders, defaults and numbers.

const RegisteredClass := preload("res://manual/registered_class.gd")
const RELEASED := "res://tests/saved/signatures_1.txt"


func test_every_released_member_keeps_its_signature() -> void:
	var registered: Array[String] = []
	for type: RegisteredClass in RegisteredClass.all().values():
		registered.append("%s: extends %s" % [type.name, ClassDB.get_parent_class(type.name)])
		for signature: String in type.signatures.values():
			registered.append("%s: %s" % [type.name, signature])
	for line in FileAccess.get_file_as_string(RELEASED).split("\n", false):
		check(line in registered, "no longer registered: " + line)
