// Pyodide's compiled half, which the build supplies.
export default function createPyodideModule(settings: object): Promise<object>;
