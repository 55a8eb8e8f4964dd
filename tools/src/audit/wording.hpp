#pragma once

#include <string>

#include "surefoot/io/audit.hpp"

// Sentences that the text report and the HTML report share.
namespace surefoot::io::auditing {

std::string position_text(Vec3 point);
/// The level's file and map, and the character.
std::string subject_text(const AuditReport& report);
/// Describes how much was covered, and why the search ended.
std::string coverage_text(const AuditReport& report);
/// The count of findings, by kind.
std::string verdict_text(const AuditReport& report);

}  // namespace surefoot::io::auditing
