"""Lends the engine VTK's data and services. This mirrors filters/vtk/detail, which explains it."""
import ctypes
import os
from typing import Any, Callable

from vtkmodules import vtkCommonCore as core, vtkCommonDataModel as model, vtkFiltersCore as filters
from vtkmodules.vtkCommonExecutionModel import vtkStreamingDemandDrivenPipeline as Pipeline
from vtkmodules.vtkParallelCore import vtkCommunicator, vtkMultiProcessController

from . import engine, failures, input_data, reports

Data = Any
NO_EXTENT = (0, -1) * 3
LARGEST_KEPT = 32 << 20
ARRAY_TYPES = {
    engine.REAL: core.vtkDoubleArray, engine.INT: core.vtkIntArray,
    engine.BYTE: core.vtkUnsignedCharArray,
    engine.ID: core.vtkIdTypeArray if core.vtkIdTypeArray().GetDataTypeSize() == 8
    else core.vtkLongLongArray}
ASSOCIATIONS = {
    engine.FIELD_DATA: model.vtkDataObject.FIELD, engine.ROW_DATA: model.vtkDataObject.ROW,
    engine.POINT_DATA: model.vtkDataObject.POINT, engine.CELL_DATA: model.vtkDataObject.CELL}
CELL_SETTERS = {engine.VERTICES: "SetVerts", engine.LINES: "SetLines", engine.POLYGONS: "SetPolys"}
ATTRIBUTES = {engine.SCALARS: model.vtkDataSetAttributes.SCALARS,
              engine.VECTORS: model.vtkDataSetAttributes.VECTORS}

# VTK's own allocation throws a C++ exception when it fails, which would end the process.
_malloc = ctypes.CDLL("ucrtbase" if os.name == "nt" else None).malloc
_malloc.restype, _malloc.argtypes = ctypes.c_void_p, [ctypes.c_size_t]


def _address_of(array: Data) -> int:
    return ctypes.addressof(ctypes.c_char.from_buffer(array)) if array.GetNumberOfValues() else 0


def _over(array: Data, address: int, size: int, is_lent: bool = True) -> Data:
    """Points the array at memory, which it frees unless that is only lent."""
    memory = (ctypes.c_char * (size * array.GetDataTypeSize())).from_address(address)
    array.SetVoidArray(memory, size, is_lent)
    return array


def _append_column(columns: Data, column: Data, name: bytes) -> None:
    count = columns.GetNumberOfArrays()
    if count and not count & (count - 1):
        columns.AllocateArrays(2 * count)
    columns.AddArray(column)
    column.SetName(name)


def allocate(array: Data, size: int) -> int:
    """Gives an array memory of its own, and returns the address of that."""
    if not (address := _malloc(size * array.GetDataTypeSize() + 1)):
        raise MemoryError
    _over(array, address, size, is_lent=False)
    return int(address)


def texts_in(joined: bytes) -> Data:
    texts = core.vtkStringArray()
    for text in joined.split(b"\0")[:-1]:
        texts.InsertNextValue(text)
    return texts


def attach(data: Data, made: Data, place: int, role: int, name: bytes,
           offsets: Data = None) -> None:
    if place == engine.ROW_DATA:
        _append_column(data.GetRowData(), made, name)
        return
    made.SetName(name)
    if place == engine.POINTS:
        points = core.vtkPoints()
        points.SetData(made)
        data.SetPoints(points)
    elif place in CELL_SETTERS:
        cells = model.vtkCellArray()
        cells.SetData(offsets, made)
        getattr(data, CELL_SETTERS[place])(cells)
    else:
        arrays = data.GetAttributesAsFieldData(ASSOCIATIONS[place])
        if place == engine.FIELD_DATA:
            # It describes the model, and is nothing to colour by.
            made.GetInformation().Set(made.GUI_HIDE(), 1)
        if role == engine.PLAIN:
            arrays.AddArray(made)
        else:
            arrays.SetAttribute(made, ATTRIBUTES[role])


def give_shape(data: Data, image: engine.Image) -> None:
    data.SetExtent(image.extent[:])
    data.SetOrigin(image.origin[:])
    data.SetSpacing(image.spacing[:])


def contour(values: int, size: Any, result: Any) -> Data:
    """Returns what owns the result's memory."""
    image = model.vtkImageData()
    image.SetDimensions(size[:3])
    image.GetPointData().SetScalars(
        _over(core.vtkFloatArray(), values, image.GetNumberOfPoints()))
    if size[2] > 1:
        tracer = filters.vtkFlyingEdges3D()
        tracer.ComputeNormalsOff()
    else:
        tracer = filters.vtkFlyingEdges2D()
    tracer.SetValue(0, 0)
    tracer.SetInputData(image)
    tracer.Update()
    found = tracer.GetOutput()
    if found.GetNumberOfCells():
        cells = found.GetPolys() if size[2] > 1 else found.GetLines()
        cells.ConvertTo64BitStorage()
        result[0] = engine.Contour(
            found.GetNumberOfPoints(), cells.GetNumberOfCells(),
            _address_of(found.GetPoints().GetData()), _address_of(cells.GetConnectivityArray()))
    return found


def threads() -> int:
    tools = core.vtkSMPTools
    return 0 if tools.GetBackend() == "Sequential" else int(tools.GetEstimatedNumberOfThreads())


def encoded(text: Any) -> bytes:
    """VTK gives text that is not UTF-8 as bytes."""
    return text if isinstance(text, bytes) else (text or "").encode("utf-8", "surrogateescape")


def _blocks_of(data: Data) -> list[Data]:
    if not isinstance(data, model.vtkCompositeDataSet):
        return [data if isinstance(data, model.vtkDataSet) else None]
    blocks, cursor = [], data.NewIterator()
    cursor.SkipEmptyNodesOff()
    cursor.InitTraversal()
    while not cursor.IsDoneWithTraversal():
        blocks += _blocks_of(cursor.GetCurrentDataObject())
        cursor.GoToNextItem()
    return blocks


def _facts_of(info: Data) -> engine.Input:
    if info is None:
        return engine.Input(False, engine.Image(NO_EXTENT))
    data = model.vtkDataObject.DATA_OBJECT().Get(info)
    return engine.Input(
        True, engine.Image(info.Get(Pipeline.WHOLE_EXTENT()) or NO_EXTENT,
                           info.Get(model.vtkDataObject.ORIGIN()) or (0, 0, 0),
                           info.Get(model.vtkDataObject.SPACING()) or (1, 1, 1)),
        0 if data is None else data.GetInformation().Get(data.DATA_TIME_STEP()))


class PassMemory:
    """What an algorithm keeps from one pass to the next."""

    def __init__(self) -> None:
        self.recent: dict[Any, list[Data]] = {}
        self.blanks = input_data.BlankCells()
        self.last_note = b""
        self.inputs_updated_at = 0


class Pass:
    """One pass of the pipeline. Most public methods are the services of engine.Host.

    A key's own Get and Set are several times as quick as the many overloads of vtkInformation's.
    """

    def __init__(self, algorithm: Data, request: Data, inputs: Data, outputs: Data,
                 memory: PassMemory) -> None:
        self._algorithm, self._memory = algorithm, memory
        self._stamp = algorithm.GetExecutive().GetPipelineMTime()
        self.inputs = [port.GetInformationObject(0) for port in inputs]
        self.outputs = [outputs.GetInformationObject(port)
                        for port in range(outputs.GetNumberOfInformationObjects())]
        self._data = [model.vtkDataObject.DATA_OBJECT().Get(info) for info in self.outputs]
        self._is_describing = Pipeline.REQUEST_INFORMATION().Has(request)
        self._port = max(0, Pipeline.FROM_OUTPUT_PORT().Get(request))
        self._controller = vtkMultiProcessController.GetGlobalController()
        asked = self.outputs[self._port]
        self._piece = Pipeline.UPDATE_PIECE_NUMBER().Get(asked)
        self._pieces = max(1, Pipeline.UPDATE_NUMBER_OF_PIECES().Get(asked))
        if self._is_describing and self._controller:
            self._piece = self._controller.GetLocalProcessId()
            self._pieces = self._controller.GetNumberOfProcesses()
        self.has_peers = bool(self._pieces > 1 and self._controller
                              and self._controller.GetNumberOfProcesses() == self._pieces)
        self._blocks: dict[int, list[Data]] = {}
        self._lent: Any = None
        self._columns: dict[tuple[int, int], Data] = {}
        self._offsets: Data = None

    def host(self) -> engine.Host:
        asked = self.outputs[self._port]
        return engine.Host(
            self, self._stamp, self._piece, self._pieces, self.has_peers, threads(),
            self._port, asked.Get(Pipeline.UPDATE_EXTENT()) or NO_EXTENT,
            Pipeline.UPDATE_TIME_STEP().Has(asked), Pipeline.UPDATE_TIME_STEP().Get(asked),
            (engine.Input * len(self.inputs))(*map(_facts_of, self.inputs)), *CALLBACKS)

    def ask_for_inputs(self) -> None:
        for info in (info for info in self.inputs if info is not None):
            Pipeline.UPDATE_EXTENT().Remove(info)
            if Pipeline.WHOLE_EXTENT().Has(info):
                Pipeline.UPDATE_EXTENT().Set(info, info.Get(Pipeline.WHOLE_EXTENT()), 6)
            Pipeline.EXACT_EXTENT().Set(info, 0)
            Pipeline.UPDATE_NUMBER_OF_GHOST_LEVELS().Set(info, 0)
            Pipeline.UPDATE_PIECE_NUMBER().Set(info, self._piece if self.has_peers else 0)
            Pipeline.UPDATE_NUMBER_OF_PIECES().Set(info, self._pieces if self.has_peers else 1)

    def _update_inputs(self) -> None:
        self._memory.inputs_updated_at = self._stamp
        self.ask_for_inputs()
        for port, info in enumerate(self.inputs):
            if info is not None:
                connection = self._algorithm.GetInputConnection(port, 0)
                connection.GetProducer().Update(connection.GetIndex())

    def read(self, port: int, index: int, with_values: bool, result: Any) -> None:
        if self._is_describing and self._memory.inputs_updated_at != self._stamp:
            self._update_inputs()
        array, data = result[0], model.vtkDataObject.DATA_OBJECT().Get(self.inputs[port])
        if array.place == engine.POINTS:
            if port not in self._blocks:
                self._blocks[port] = _blocks_of(data)
            if index < len(self._blocks[port]):
                self._read_points(self._blocks[port][index], with_values, array)
            return
        if array.place == engine.ROW_DATA:
            data = self._memory.blanks.restore(data, self._algorithm.GetInputAlgorithm(port, 0))
        arrays = data.GetAttributesAsFieldData(ASSOCIATIONS[array.place])
        found = None if arrays is None else arrays.GetAbstractArray(index)
        if found is not None:
            array.name = self._name = encoded(found.GetName())
            array.type = engine.REAL if isinstance(found, core.vtkDataArray) else engine.TEXT
            array.components = found.GetNumberOfComponents()
            array.tuples = found.GetNumberOfTuples()
            if array.place >= engine.POINT_DATA:
                array.extent = data.GetExtent()
                array.role = engine.SCALARS if found is arrays.GetScalars() else engine.PLAIN
            if with_values and array.place == engine.ROW_DATA:
                self._read_values(self._columns.get((port, index), found), array)
                if array.type == engine.REAL:
                    self._columns[port, index] = self._lent
            elif with_values:
                self._read_values(input_data.in_its_colours(found), array)

    def _read_points(self, block: Data, with_values: bool, array: engine.Array) -> None:
        array.type, array.components = engine.REAL, 3
        array.tuples = 0 if block is None else block.GetNumberOfPoints()
        if with_values and array.tuples:
            array.extent = block.GetExtent() if hasattr(block, "GetExtent") else NO_EXTENT
            flags = block.GetPointGhostArray()
            if not isinstance(block, model.vtkPointSet):
                explicit = filters.vtkAppendFilter()
                explicit.SetOutputPointsPrecision(explicit.DOUBLE_PRECISION)
                explicit.SetInputData(block)
                explicit.Update()
                block = explicit.GetOutput()
            points = block.GetPoints().GetData()
            self._read_values(input_data.with_ghost_flags(points, flags), array)

    def _read_values(self, source: Data, array: engine.Array) -> None:
        array.components = source.GetNumberOfComponents()
        if array.type == engine.REAL:
            self._lent = source
            if not source.IsA("vtkDoubleArray"):
                self._lent = core.vtkDoubleArray()
                self._lent.DeepCopy(source)
            array.values = _address_of(self._lent)
            return
        cells = map(source.GetVariantValue, range(source.GetNumberOfValues()))
        joined = b"".join(
            encoded(cell.ToString(cell.SCIENTIFIC_FORMATTING, 17)).partition(b"\0")[0] + b"\0"
            for cell in cells)
        self._lent = ctypes.create_string_buffer(joined)
        array.values, array.bytes = ctypes.addressof(self._lent), len(joined)

    def put(self, port: int, result: Any) -> None:
        array, data = result[0], self._data[port]
        if array.type == engine.ABSENT:
            data.GetFieldData().RemoveArray(array.name)
        elif array.type == engine.TEXT:
            made = texts_in(ctypes.string_at(array.values, array.bytes))
            attach(data, made, array.place, array.role, array.name)
        else:
            numbers, size = ARRAY_TYPES[array.type](), array.tuples * array.components
            numbers.SetNumberOfComponents(array.components)
            name = b"" if array.place == engine.ROW_DATA else array.name
            kept = self._memory.recent.setdefault((port, array.place, name), [])
            is_small = size * numbers.GetDataTypeSize() < LARGEST_KEPT
            kept[:] = [numbers, *kept[:1]] if is_small else []
            array.values = allocate(numbers, size)
            if array.place == engine.OFFSETS:
                self._offsets = numbers
            else:
                attach(data, numbers, array.place, array.role, array.name, self._offsets)

    def clear(self, port: int) -> None:
        self._memory.recent.clear()
        self._data[port].Initialize()

    def shape(self, port: int, images: Any) -> None:
        extent, origin, spacing = images[0].extent[:], images[0].origin[:], images[0].spacing[:]
        if self._is_describing:
            Pipeline.WHOLE_EXTENT().Set(self.outputs[port], extent, 6)
            model.vtkDataObject.ORIGIN().Set(self.outputs[port], origin, 3)
            model.vtkDataObject.SPACING().Set(self.outputs[port], spacing, 3)
        else:
            give_shape(self._data[port], images[0])

    def offer_times(self, times: Any, count: int) -> None:
        for info in self.outputs:
            Pipeline.TIME_STEPS().Set(info, times[:count], count)
            Pipeline.TIME_RANGE().Set(info, [times[0], times[count - 1]], 2)

    def contour(self, values: int, size: Any, result: Any) -> None:
        self._lent = contour(values, size, result)

    def sum(self, kind: int, mine: int, total: int, count: int) -> bool:
        totals = ARRAY_TYPES[kind]()
        if not self._controller.AllReduce(_over(ARRAY_TYPES[kind](), mine, count), totals,
                                          vtkCommunicator.SUM_OP):
            return False
        ctypes.memmove(total, _address_of(totals), count * totals.GetDataTypeSize())
        return True

    def progress(self, share: float) -> bool:
        self._algorithm.UpdateProgress(share)
        is_aborted = getattr(self._algorithm, "CheckAbort", self._algorithm.GetAbortExecute)()
        return not (is_aborted or failures.has_failed())

    def report(self, kind: int, message: bytes) -> None:
        """As vtkErrorMacro and vtkWarningMacro do. The exception says why an update failed."""
        if failures.has_failed():
            return
        algorithm, window = self._algorithm, core.vtkOutputWindow.GetInstance()
        words = message.decode(errors="replace")
        if reports.take(algorithm, kind, words):
            return
        if kind == engine.NOTE:
            if message and message != self._memory.last_note:
                window.DisplayText(f"{type(algorithm).__name__}: {words}\n")
            self._memory.last_note = message
            return
        word, event, show = (
            ("ERROR", "ErrorEvent", window.DisplayErrorText) if kind == engine.ERROR
            else ("Warning", "WarningEvent", window.DisplayWarningText))
        # ParaView shows only the first line, until that is unfolded.
        text = f"{word}: {type(algorithm).__name__} ({id(algorithm):#x}): {words}\n\n"
        if core.vtkObject.GetGlobalWarningDisplay():
            algorithm.InvokeEvent(event, text) if algorithm.HasObserver(event) else show(text)


def _guarded(service: str) -> Callable[..., bool]:
    """ctypes would drop an exception, and hand the engine an arbitrary result."""
    def call(current: Pass, *arguments: Any) -> bool:
        try:
            return getattr(current, service)(*arguments) is not False
        except MemoryError:
            return False  # The engine reports that, as it does for the other bridge.
        except BaseException as failure:
            failures.hold(failure)
            return False
    return call


CALLBACKS = [kind(_guarded(name)) for name, kind in engine.SERVICES.items()]
