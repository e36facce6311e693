//! Where the report of a `GRAPHWIN_SCRIPT` run goes.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;

/// A file, or else standard error.
pub(super) struct ReportFile<'a>(Option<(File, &'a Path)>);

impl<'a> ReportFile<'a> {
    /// Made first, so that a report from an earlier run cannot pass for this one's.
    pub fn create(path: Option<&'a Path>) -> Result<ReportFile<'a>, String> {
        let create = |path| File::create(path).map(|file| (file, path)).map_err(cannot_write(path));
        path.map(create).transpose().map(ReportFile)
    }

    /// A link such as `/dev/stdout` may lead to a file that the program writes too.
    pub fn can_be_rewritten(&self) -> bool {
        let is_plain = |path: &Path| path.symlink_metadata().is_ok_and(|it| it.is_file());
        self.0.as_ref().is_some_and(|(_, path)| is_plain(path))
    }

    pub fn write(&mut self, text: &str) -> Result<(), String> {
        let is_rewritten = self.can_be_rewritten();
        let Some((file, path)) = &mut self.0 else {
            return io::stderr().write_all(text.as_bytes()).map_err(cannot_write("".as_ref()));
        };
        let mut write = || {
            if is_rewritten {
                file.rewind()?;
                file.set_len(text.len() as u64)?;
            }
            file.write_all(text.as_bytes())
        };
        write().map_err(cannot_write(path))
    }
}

fn cannot_write(path: &Path) -> impl Fn(io::Error) -> String {
    move |cause| format!("cannot write the report {}: {cause}", path.display())
}
