#pragma once

#include <string>
#include <vector>

// Results as Markdown.
namespace surefoot::bench {

/// Rows of equal length. The first row is the heading.
using Table = std::vector<std::vector<std::string>>;

/// The cells are padded, so that the table is also readable in a terminal.
std::string to_markdown(Table table);

/// Puts the text between the lines `<!-- NAME -->` and `<!-- /NAME -->` of a page.
void replace_block(const std::string& path, const std::string& name, const std::string& text);

/// The processor and the compiler.
std::string machine();

}  // namespace surefoot::bench
