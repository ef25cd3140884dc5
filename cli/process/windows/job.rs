//! A wrapper for a Windows Job Object, which holds a process and all its descendants and kills them when it is closed.
//! Each `ProcessTree` has one, through which it is measured and killed.

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::process::Child;
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::{FILETIME, HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::System::Diagnostics::ToolHelp::*;
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::*;

use crate::process::launch::ResourceUsage;

/// An open Job Object. Dropping it kills its processes.
pub struct Job(OwnedHandle);

impl Job {
    /// Creates a job and puts `child` in it. `cpu` is a last-resort limit, in case the harness fails to stop it.
    pub fn holding(child: &Child, cpu: Option<Duration>) -> io::Result<Self> {
        // SAFETY: both pointers may be null.
        let job = Self(owned(unsafe { CreateJobObjectW(null(), null()) })?);
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        let basic = &mut limits.BasicLimitInformation;
        basic.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        if let Some(ticks) = cpu.and_then(|cpu| i64::try_from(cpu.as_nanos() / 100).ok()) {
            basic.LimitFlags |= JOB_OBJECT_LIMIT_JOB_TIME;
            basic.PerJobUserTimeLimit = ticks;
        }
        let (handle, size) = (job.0.as_raw_handle(), size_of_val(&limits) as u32);
        // SAFETY: the handles are open, and the pointer is to a live value of the size given.
        let is_set_up = unsafe {
            SetInformationJobObject(
                handle,
                JobObjectExtendedLimitInformation,
                (&raw const limits).cast(),
                size,
            ) != 0
                && AssignProcessToJobObject(handle, child.as_raw_handle()) != 0
        };
        if is_set_up {
            Ok(job)
        } else {
            Err(io::Error::last_os_error())
        }
    }

    /// Kills every process in the job, and waits up to two seconds for them to exit and release their files.
    pub fn end(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
        let started = Instant::now();
        while !self.members().is_empty() && started.elapsed() < Duration::from_secs(2) {
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    /// Measures the job's CPU time so far and its current memory.
    pub fn usage(&self) -> ResourceUsage {
        let members = self.members();
        let working_set = |&id: &u32| {
            // SAFETY: the call takes no pointers.
            let process =
                owned(unsafe { OpenProcess(PROCESS_QUERY_INFORMATION | PROCESS_VM_READ, 0, id) })
                    .ok()?;
            Some(memory(&process).WorkingSetSize as u64)
        };
        // Wine does not record a job's CPU time, but does record each thread's.
        let cpu = Some(self.cpu())
            .filter(|cpu| !cpu.is_zero())
            .unwrap_or_else(|| cpu_of_threads(&members));
        ResourceUsage {
            cpu,
            memory: members.iter().filter_map(working_set).sum(),
            is_runnable: false,
        }
    }

    /// The CPU time of all the job's processes, including those that have exited.
    pub fn cpu(&self) -> Duration {
        let account: JOBOBJECT_BASIC_ACCOUNTING_INFORMATION =
            self.query(JobObjectBasicAccountingInformation);
        Duration::from_nanos((account.TotalUserTime + account.TotalKernelTime).unsigned_abs() * 100)
    }

    /// The ids of the job's live processes, up to 32 of them.
    fn members(&self) -> Vec<u32> {
        /// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for its list.
        #[derive(Default)]
        #[repr(C)]
        struct ProcessIdList {
            assigned: u32,
            listed: u32,
            ids: [usize; 32],
        }
        let list: ProcessIdList = self.query(JobObjectBasicProcessIdList);
        list.ids
            .iter()
            .take(list.listed as usize)
            .map(|&id| id as u32)
            .collect()
    }

    /// Queries the job for `class`. `T` must be the struct of integers for that class, and is all zeros if the query
    /// fails.
    fn query<T: Default>(&self, class: JOBOBJECTINFOCLASS) -> T {
        let (mut answer, size) = (T::default(), size_of::<T>() as u32);
        // SAFETY: the handle is open, and the pointer is to a live value of the size given.
        unsafe {
            QueryInformationJobObject(
                self.0.as_raw_handle(),
                class,
                (&raw mut answer).cast(),
                size,
                null_mut(),
            )
        };
        answer
    }
}

/// Returns a process's memory counters, which are all zeros if the query fails.
pub fn memory(process: &impl AsRawHandle) -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and the pointer is to a live value of the size given.
    unsafe { GetProcessMemoryInfo(process.as_raw_handle(), &raw mut counters, size) };
    counters
}

/// The total CPU time of the live threads of `processes`.
fn cpu_of_threads(processes: &[u32]) -> Duration {
    // SAFETY: the call takes no pointers.
    let Ok(snapshot) = owned(unsafe { CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0) }) else {
        return Duration::ZERO;
    };
    let mut entry = THREADENTRY32 {
        dwSize: size_of::<THREADENTRY32>() as u32,
        ..Default::default()
    };
    let (mut ticks, mut next) = (0, Thread32First as unsafe extern "system" fn(_, _) -> _);
    // SAFETY: the handle is open, and the pointer is to a live value whose size is filled in.
    while unsafe { next(snapshot.as_raw_handle(), &raw mut entry) } != 0 {
        next = Thread32Next;
        if processes.contains(&entry.th32OwnerProcessID) {
            ticks += ticks_of_thread(entry.th32ThreadID).unwrap_or(0);
        }
    }
    Duration::from_nanos(ticks * 100)
}

/// A thread's CPU time, in units of 100 ns.
fn ticks_of_thread(id: u32) -> io::Result<u64> {
    // SAFETY: the call takes no pointers.
    let thread = owned(unsafe { OpenThread(THREAD_QUERY_INFORMATION, 0, id) })?;
    let mut times = [FILETIME::default(); 4];
    let [created, exited, kernel, user] = &mut times;
    // SAFETY: the handle is open, and the pointers are to live values.
    unsafe { GetThreadTimes(thread.as_raw_handle(), created, exited, kernel, user) };
    Ok(times[2..]
        .iter()
        .map(|time| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime))
        .sum())
}

/// Takes ownership of a handle that a call has just returned, or returns that call's error if the handle is invalid.
pub fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    if handle.is_null() || handle == INVALID_HANDLE_VALUE {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the handle is open, and nothing else owns it.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}
