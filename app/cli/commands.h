#pragma once

#include "cli/arguments.h"

// Each command has its own file. Results go to standard output and progress to standard error. Failures are
// thrown.
namespace wg {

void window_command(const Arguments& arguments);
void list_command(const Arguments& arguments);
void doctor_command(const Arguments& arguments);
void measure_command(const Arguments& arguments);
// Returns the exit status.
int cuda_command(const Arguments& arguments);
void shot_command(const Arguments& arguments);
void record_command(const Arguments& arguments);
void export_command(const Arguments& arguments);
void link_command(const Arguments& arguments);
void exercises_command(const Arguments& arguments);
void bench_command(const Arguments& arguments);
void glossary_command(const Arguments& arguments);
void worker_command(const Arguments& arguments);

}  // namespace wg
