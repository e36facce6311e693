//! Creates a process inside a job, with only the handles that are meant for it.

use std::ffi::OsStr;
use std::io::{self, PipeWriter};
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::{FromRawHandle, OwnedHandle};
use std::ptr::{null, null_mut};

use graphwin::testing::grading::Pipes;
use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation};
use windows_sys::Win32::System::Threading::*;

use super::container::Container;
use super::job::Job;
use super::{checked, raw, wide};
use crate::sandbox::{Launch, Purpose};

pub(super) fn create(
    launch: &Launch,
    output: &PipeWriter,
    link: Option<&Pipes>,
    job: &Job,
    container: Option<&Container>,
) -> io::Result<OwnedHandle> {
    // An AppContainer may be refused NUL, so its input is a pipe that has ended.
    let (input, _) = io::pipe()?;
    let mut handles = vec![raw(&input), raw(output)];
    handles.extend(link.iter().flat_map(|pipes| pipes.numbers()));
    for handle in &handles {
        // SAFETY: it is open.
        checked(unsafe {
            SetHandleInformation(*handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT)
        })?;
    }
    let (capabilities, mut attributes) =
        (container.map(Container::capabilities), Attributes::new()?);
    attributes.add(PROC_THREAD_ATTRIBUTE_HANDLE_LIST, &handles[..])?;
    if let Some(capabilities) = &capabilities {
        attributes.add(PROC_THREAD_ATTRIBUTE_SECURITY_CAPABILITIES, capabilities)?;
    }

    // SAFETY: they hold only numbers and pointers.
    let (mut start, mut made): (STARTUPINFOEXW, PROCESS_INFORMATION) =
        unsafe { std::mem::zeroed() };
    start.lpAttributeList = attributes.pointer();
    start.StartupInfo.cb = size_of::<STARTUPINFOEXW>() as u32;
    start.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
    start.StartupInfo.hStdInput = raw(&input);
    start.StartupInfo.hStdOutput = raw(output);
    start.StartupInfo.hStdError = raw(output);
    // With no console at all, each program that the compiler starts would open one.
    let console = if launch.purpose == Purpose::Run { DETACHED_PROCESS } else { CREATE_NO_WINDOW };
    let flags =
        console | CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT;
    let (program, mut line) = (wide(&launch.program), command_line(launch));
    let (variables, folder) = (environment(launch, link), wide(launch.home.work()));
    // SAFETY: each text ends in a zero, and outlives the call. The new handles have no other owner.
    unsafe {
        checked(CreateProcessW(
            program.as_ptr(),
            line.as_mut_ptr(),
            null(),
            null(),
            true.into(),
            flags,
            variables.as_ptr().cast(),
            folder.as_ptr(),
            &start.StartupInfo,
            &mut made,
        ))?;
        let process = OwnedHandle::from_raw_handle(made.hProcess as _);
        let thread = OwnedHandle::from_raw_handle(made.hThread as _);
        job.add(&process)
            .and_then(|()| container.map_or(Ok(()), |_| job.keep_from_desktop()))
            .inspect_err(|_| _ = TerminateProcess(raw(&process), 1))?;
        ResumeThread(raw(&thread));
        Ok(process)
    }
}

/// Each word is in quotes, with a backslash for each quote in it and each backslash before one.
fn command_line(launch: &Launch) -> Vec<u16> {
    let [quote, backslash, space] = [b'"', b'\\', b' '].map(u16::from);
    let words = launch.arguments.iter().map(|word| &**word);
    let mut line = Vec::new();
    for word in [launch.program.as_os_str()].into_iter().chain(words) {
        line.push(quote);
        let mut backslashes = 0;
        for unit in word.encode_wide() {
            if unit == quote {
                line.extend(std::iter::repeat_n(backslash, backslashes + 1));
            }
            backslashes = if unit == backslash { backslashes + 1 } else { 0 };
            line.push(unit);
        }
        line.extend(std::iter::repeat_n(backslash, backslashes).chain([quote, space]));
    }
    line.push(0);
    line
}

fn environment(launch: &Launch, link: Option<&Pipes>) -> Vec<u16> {
    let of_link = link.map(Pipes::variable);
    let mut all: Vec<(&str, &OsStr)> =
        launch.environment.iter().map(|(name, value)| (&**name, &**value)).collect();
    all.extend(of_link.iter().map(|(name, value)| (*name, value.as_ref())));
    all.sort_by_key(|(name, _)| name.to_uppercase());
    let entry = |(name, value): (&str, &OsStr)| {
        format!("{name}=").encode_utf16().chain(wide(value)).collect::<Vec<_>>()
    };
    all.into_iter().flat_map(entry).chain([0]).collect()
}

/// It points to the values that are added, which must outlive it.
struct Attributes<'a>(Vec<usize>, std::marker::PhantomData<&'a ()>);

impl<'a> Attributes<'a> {
    const MOST: u32 = 2;

    fn new() -> io::Result<Attributes<'a>> {
        let mut bytes = 0;
        // SAFETY: the first call only gives the size, and the second has that much room.
        unsafe {
            InitializeProcThreadAttributeList(null_mut(), Self::MOST, 0, &mut bytes);
            let mut room = vec![0; bytes.div_ceil(size_of::<usize>())];
            checked(InitializeProcThreadAttributeList(
                room.as_mut_ptr().cast(),
                Self::MOST,
                0,
                &mut bytes,
            ))?;
            Ok(Attributes(room, std::marker::PhantomData))
        }
    }

    fn pointer(&mut self) -> LPPROC_THREAD_ATTRIBUTE_LIST {
        self.0.as_mut_ptr().cast()
    }

    fn add<T: ?Sized>(&mut self, name: u32, value: &'a T) -> io::Result<()> {
        let (pointer, size) = (std::ptr::from_ref(value).cast(), size_of_val(value));
        // SAFETY: the list is ready, and the value has that size.
        checked(unsafe {
            UpdateProcThreadAttribute(
                self.pointer(),
                0,
                name as usize,
                pointer,
                size,
                null_mut(),
                null(),
            )
        })
    }
}

impl Drop for Attributes<'_> {
    fn drop(&mut self) {
        // SAFETY: the list is ready, and is not used again.
        unsafe { DeleteProcThreadAttributeList(self.pointer()) };
    }
}
