#pragma once

#include "platform/windows/win32.h"

namespace wg {

// Windows terminates the processes in this job when its handle is closed, as it is when this process ends.
inline HANDLE create_job(DWORD more_limits = 0) {
    HANDLE job = CreateJobObjectW(nullptr, nullptr);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | more_limits;
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    return job;
}

// Returns the new process, or null with the reason in GetLastError(). If `program` is null, the command
// line's first word names it.
inline HANDLE start_in_job(HANDLE job, const wchar_t* program, wchar_t* line, STARTUPINFOW& startup) {
    // With no console to share, a console program would open one of its own.
    const DWORD flags = CREATE_SUSPENDED | (GetConsoleCP() == 0 ? CREATE_NO_WINDOW : 0);
    PROCESS_INFORMATION started{};
    if (CreateProcessW(program, line, nullptr, nullptr, TRUE, flags, nullptr, nullptr, &startup, &started) ==
        FALSE)
        return nullptr;
    AssignProcessToJobObject(job, started.hProcess);
    ResumeThread(started.hThread);
    CloseHandle(started.hThread);
    return started.hProcess;
}

}  // namespace wg
