use crate::{example, plan};
use foldlab::schedule::DeviceKind::{self, Cpu, Webgpu};
use foldlab::schedule::Gpu;

/// With an adapter not asked for, absent, emulated, real and failed.
fn devices(settings: &str) -> [Option<DeviceKind>; 5] {
    let (plan, name) = (plan(settings), String::new);
    let gpus = [
        Gpu::Unasked,
        Gpu::Absent,
        Gpu::Software { name: name() },
        Gpu::Hardware { name: name() },
        Gpu::Failed,
    ];
    gpus.map(|gpu| plan.place(&gpu, 2).map(|placement| placement.device.kind))
}

#[test]
fn only_a_large_job_goes_to_a_gpu_unasked_and_only_to_a_real_one() {
    assert_eq!(devices(&example("blobs")), [Some(Cpu); 5]);
    assert_eq!(devices(&example("titanic")), [Some(Cpu); 5]);
    assert_eq!(devices(&example("mnist")), [None, Some(Cpu), Some(Cpu), Some(Webgpu), Some(Cpu)]);
}

#[test]
fn the_settings_have_the_last_word_where_they_can() {
    let on = |name: &str, device: &str| format!("{}\ndevice = \"{device}\"", example(name));
    assert_eq!(devices(&on("blobs", "gpu")), [None, Some(Cpu), Some(Webgpu), Some(Webgpu), Some(Cpu)]);
    assert_eq!(devices(&on("mnist", "cpu")), [Some(Cpu); 5]);
    assert_eq!(devices(&on("mnist", "gpu").replace("batch_size = 32", "batch_size = None")), [Some(Cpu); 5]);
}

#[test]
fn the_tasks_cover_every_piece_once() {
    for (name, pieces, trainings) in [
        ("mnist", 5, 5),
        ("blobs-leave-one-out", 150, 150),
        ("titanic-compare", 40, 40),
        ("diabetes-nested", 5, 95),
        ("blobs-reused-weights", 1, 5),
        ("rotation", 0, 0),
    ] {
        let plan = plan(&example(name));
        assert_eq!(plan.trainings(), trainings, "{name}");
        for cores in [1, 2, 64] {
            let tasks = plan.place(&Gpu::Absent, cores).unwrap().tasks;
            assert!(tasks.iter().flat_map(|task| task.from..task.to).eq(0..pieces), "{name}");
        }
    }
}

#[test]
fn only_the_long_folds_that_would_leave_a_worker_idle_move_between_workers() {
    let slices = |name: &str, cores: usize| -> Vec<Option<usize>> {
        let tasks = plan(&example(name)).place(&Gpu::Absent, cores).unwrap().tasks;
        tasks.into_iter().map(|task| task.checkpoint.map(|checkpoint| checkpoint.epochs_per_slice)).collect()
    };
    assert_eq!(slices("mnist", 2), [None, None, Some(1), Some(1), Some(1)]);
    assert_eq!(slices("mnist", 8), [None; 5]);
    assert!(slices("titanic", 2).iter().all(Option::is_none));
}

#[test]
fn whatever_is_past_a_limit_of_webgpu_goes_to_the_cpu() {
    let device = |data: &str, layers: &str, batch: usize| {
        let cv = "cv = ShuffleSplit(1, test_size=0.5)\ndevice = \"gpu\"";
        devices(&format!("data = {data}\n{cv}\nmodel = Sequential([{layers}])\nbatch_size = {batch}"))[3]
    };
    // In each pair, the first just fits: a batch's rows, its values, the weights, the inputs and the answers.
    let rows = |batch| device("blobs(per_class=50000)", "Dense(3)", batch);
    let values = |batch| device("blobs()", "Dense(1000000), Dense(3)", batch);
    let weights = |width| device("blobs(centres=[[0], [1]])", &format!("Dense({width}), Dense(1)"), 1);
    let inputs = |k| device(&format!("mnist()\nselect = SelectKBest(k={k})"), "Dense(10)", 32);
    let answers = |rows| device(&format!("blobs(per_class={rows}, centres=[[0]] * 1000)"), "Dense(1000)", 32);
    let pairs = [
        [65_535, 65_536].map(rows),
        [16, 17].map(values),
        [2_700_000, 2_900_000].map(weights),
        [556, 560].map(inputs),
        [67, 68].map(answers),
    ];
    assert_eq!(pairs, [[Some(Webgpu), Some(Cpu)]; 5]);
}

#[test]
fn a_network_that_needs_autodiff_goes_to_a_gpu_only_if_asked() {
    let dropout = "data = mnist()\nmodel = Sequential([Dense(128), Dropout(0.2), Dense(10)])";
    assert_eq!(devices(dropout), [Some(Cpu); 5]);
    let asked = devices(&format!("{dropout}\ndevice = 'gpu'"));
    assert_eq!(asked, [None, Some(Cpu), Some(Webgpu), Some(Webgpu), Some(Cpu)]);
}
