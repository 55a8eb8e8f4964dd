#pragma once

#include <string>

#include "surefoot/io/audit.hpp"

// What the text report and the page both say.
namespace surefoot::io::auditing {

std::string position_text(Vec3 point);
/// The level's file and map, and the character.
std::string subject_text(const AuditReport& report);
/// How much was covered, and what the search ran out of.
std::string coverage_text(const AuditReport& report);
/// The count of findings, by kind.
std::string verdict_text(const AuditReport& report);

}  // namespace surefoot::io::auditing
