// The class reference pages, in the XML format of Godot's own.
#include "glue/classes.hpp"

namespace surefoot::godot {
namespace {

std::string xml_text(const std::string& text) { return Variant{text}.call("xml_escape", true).text(); }

std::string xml_attribute(const char* name, const std::string& value) {
  return std::string{" "} + name + "=\"" + xml_text(value) + '"';
}

std::string xml_element(const std::string& tag, const std::string& attributes, const std::string& contents) {
  return '<' + tag + attributes + (contents.empty() ? " />\n" : ">\n" + contents + "\n</" + tag + ">\n");
}

std::string xml_type(const Property& property) {
  if (property.type == types::nil) {
    return xml_attribute("type", "Variant");
  }
  return xml_attribute("type", property.class_name.empty() ? type_name(property.type) : property.class_name);
}

std::string default_text(const Variant& value) {
  if (value.type() == types::vector3) {
    return "Vector3" + value.text();
  }
  return value.is_null() ? "null" : value.text();
}

std::string xml_method(const char* tag, const MethodInfo& method, const char* qualifiers) {
  std::string contents =
      xml_element("return", method.result ? xml_type(*method.result) : xml_attribute("type", "void"), "");
  const std::size_t required = method.arguments.size() - method.defaults.size();
  for (std::size_t i = 0; i < method.arguments.size(); ++i) {
    const std::string fallback =
        i < required ? "" : xml_attribute("default", default_text(method.defaults[i - required]));
    contents += xml_element("param",
                            xml_attribute("index", std::to_string(i)) +
                                xml_attribute("name", method.arguments[i].name) +
                                xml_type(method.arguments[i]) + fallback,
                            "");
  }
  return xml_element(tag, xml_attribute("name", method.name) + xml_attribute("qualifiers", qualifiers),
                     contents + xml_element("description", "", xml_text(method.help)));
}

std::string xml_class(const ClassInfo& info) {
  std::string methods;
  std::string members;
  std::string signals;
  for (const MethodInfo& hook : info.hooks) {
    methods += xml_method("method", hook, "virtual");
  }
  for (const MethodInfo& method : info.methods) {
    // A property's getter and setter have no help of their own.
    methods += method.help.empty() ? "" : xml_method("method", method, method.is_static ? "static" : "");
  }
  for (const auto& [property, help, setter, getter] : info.properties) {
    members += xml_element("member",
                           xml_attribute("name", property.name) + xml_type(property) +
                               xml_attribute("setter", setter) + xml_attribute("getter", getter),
                           xml_text(help));
  }
  for (const MethodInfo& signal : info.signals) {
    signals += xml_method("signal", signal, "");
  }
  const auto section = [](const char* tag, const std::string& contents) {
    return contents.empty() ? "" : xml_element(tag, "", contents);
  };
  return xml_element("class", xml_attribute("name", info.name) + xml_attribute("inherits", info.parent),
                     section("brief_description", xml_text(info.summary)) +
                         section("description", xml_text(info.description)) + section("methods", methods) +
                         section("members", members) + section("signals", signals));
}

}  // namespace

void publish_reference() {
  const auto load = reinterpret_cast<GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars>(
      api.find("editor_help_load_xml_from_utf8_chars"));
  for (const auto& info : registered_classes()) {
    if (load != nullptr && !info->summary.empty()) {
      load(("<?xml version=\"1.0\" encoding=\"UTF-8\" ?>\n" + xml_class(*info)).c_str());
    }
  }
}

}  // namespace surefoot::godot
