//! Confinement on Windows: `ProcessTree::start` uses this module to run a process at a low integrity level.
//!
//! Such a process cannot change an object of a higher level, and a file without a label counts as medium, so its
//! scratch folder and its pipes get a low label. The level does not block the network, and FAT drives have no labels.

use std::ffi::c_void;
use std::io;
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::AsRawHandle;
use std::path::Path;
use std::process::Child;
use std::ptr::{null, null_mut, without_provenance_mut};
use std::sync::Once;

use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, LocalFree, SetHandleInformation};
use windows_sys::Win32::Security::Authorization::{
    ConvertStringSecurityDescriptorToSecurityDescriptorW, ConvertStringSidToSidW, SDDL_REVISION_1,
    SE_FILE_OBJECT, SetNamedSecurityInfoW,
};
use windows_sys::Win32::Security::{
    GetLengthSid, GetSecurityDescriptorSacl, LABEL_SECURITY_INFORMATION, SECURITY_ATTRIBUTES,
    SID_AND_ATTRIBUTES, SetTokenInformation, TOKEN_ADJUST_DEFAULT, TOKEN_MANDATORY_LABEL,
    TokenIntegrityLevel,
};
use windows_sys::Win32::System::SystemServices::SE_GROUP_INTEGRITY;
use windows_sys::Win32::System::Threading::OpenProcessToken;
use windows_sys::core::{BOOL, PCWSTR, w};

use super::job::owned;

/// The security identifier of the low integrity level.
const LOW_LEVEL: PCWSTR = w!("S-1-16-4096");
/// A low mandatory label, which the files and folders below a folder inherit.
const LOW_LABEL: PCWSTR = w!("S:(ML;OICI;NW;;;LW)");
/// The highest handle that `keep_handles_private` tries, since no documented call lists a process's handles. Handles
/// are multiples of four, and the lowest free one is given out first.
const HIGHEST_HANDLE: usize = 1 << 16;

/// Memory that a system call has allocated for us. It is freed on drop.
struct LocalMemory(*mut c_void);

impl Drop for LocalMemory {
    fn drop(&mut self) {
        // SAFETY: the pointer is null, or came from a call whose result is freed in this way.
        unsafe { LocalFree(self.0) };
    }
}

/// A security descriptor that lets a process of low integrity write to an object.
pub struct LowLabel(LocalMemory);

impl LowLabel {
    pub fn new() -> io::Result<Self> {
        let mut descriptor = LocalMemory(null_mut());
        // SAFETY: the text ends in a zero, the result goes to a live value, and the size may be null.
        succeeded(unsafe {
            ConvertStringSecurityDescriptorToSecurityDescriptorW(
                LOW_LABEL,
                SDDL_REVISION_1,
                &raw mut descriptor.0,
                null_mut(),
            )
        })?;
        Ok(Self(descriptor))
    }

    /// The attributes that give a new object this label. They are valid while the label lives.
    pub fn attributes(&self) -> SECURITY_ATTRIBUTES {
        SECURITY_ATTRIBUTES {
            nLength: size_of::<SECURITY_ATTRIBUTES>() as u32,
            lpSecurityDescriptor: self.0.0,
            bInheritHandle: 0,
        }
    }

    /// Labels a folder and all that it holds.
    pub fn put_on(&self, folder: &Path) -> io::Result<()> {
        let (mut is_present, mut list, mut is_default) = (0, null_mut(), 0);
        // SAFETY: the descriptor is valid, and the results go to live values.
        succeeded(unsafe {
            GetSecurityDescriptorSacl(
                self.0.0,
                &raw mut is_present,
                &raw mut list,
                &raw mut is_default,
            )
        })?;
        let name: Vec<u16> = folder.as_os_str().encode_wide().chain([0]).collect();
        // SAFETY: the name ends in a zero, the list lies in the descriptor, and the parts that are not set may be null.
        let error = unsafe {
            SetNamedSecurityInfoW(
                name.as_ptr(),
                SE_FILE_OBJECT,
                LABEL_SECURITY_INFORMATION,
                null_mut(),
                null_mut(),
                null(),
                list,
            )
        };
        match error {
            0 => Ok(()),
            _ => Err(io::Error::from_raw_os_error(error.cast_signed())),
        }
    }
}

/// Lowers the integrity level of a child that was started suspended, and so has run none of its code. This needs no
/// privilege.
pub fn lower(child: &Child) -> io::Result<()> {
    let mut token = null_mut();
    // SAFETY: the handle is open, and the result goes to a live value.
    succeeded(unsafe {
        OpenProcessToken(child.as_raw_handle(), TOKEN_ADJUST_DEFAULT, &raw mut token)
    })?;
    let (token, mut level) = (owned(token)?, LocalMemory(null_mut()));
    // SAFETY: the text ends in a zero, and the result goes to a live value.
    succeeded(unsafe { ConvertStringSidToSidW(LOW_LEVEL, &raw mut level.0) })?;
    let label = TOKEN_MANDATORY_LABEL {
        Label: SID_AND_ATTRIBUTES {
            Sid: level.0,
            Attributes: SE_GROUP_INTEGRITY.cast_unsigned(),
        },
    };
    // SAFETY: the handle is open, and the pointer is to a live label with a valid identifier.
    succeeded(unsafe {
        let size = size_of_val(&label) as u32 + GetLengthSid(level.0);
        SetTokenInformation(
            token.as_raw_handle(),
            TokenIntegrityLevel,
            (&raw const label).cast(),
            size,
        )
    })
}

/// Keeps children from inheriting the handles that the harness has inherited, such as a file that its output goes to.
/// Handles belong to the whole process, so a process-wide flag makes this run only once.
///
/// The integrity level does not protect a file that is already open. Handles that we open ourselves are not
/// inheritable.
pub fn keep_handles_private() {
    static DONE: Once = Once::new();
    DONE.call_once(|| {
        for handle in (4..=HIGHEST_HANDLE).step_by(4) {
            // SAFETY: the call takes no pointers, and only fails for a number that is no handle.
            unsafe { SetHandleInformation(without_provenance_mut(handle), HANDLE_FLAG_INHERIT, 0) };
        }
    });
}

/// Converts the `BOOL` that a Win32 call returned into a `Result`.
fn succeeded(result: BOOL) -> io::Result<()> {
    match result {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
