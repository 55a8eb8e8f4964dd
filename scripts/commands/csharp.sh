# Build the C# binding into build/csharp/Surefoot.dll, and test it under Mono
need build test engines csharp
configure develop
build develop surefoot_c
python3 bindings/csharp/generate.py --check
mkdir -p build/csharp
mcs -warnaserror -target:library -out:build/csharp/Surefoot.dll bindings/csharp/Surefoot/*.cs
mcs -warnaserror -r:build/csharp/Surefoot.dll -out:build/csharp/Tests.exe bindings/csharp/tests/*.cs
LD_LIBRARY_PATH=build/bindings/c DYLD_LIBRARY_PATH=build/bindings/c mono build/csharp/Tests.exe
mcs -r:build/csharp/Surefoot.dll -out:build/csharp/Game.exe tests/release/programs/Game.cs
LD_LIBRARY_PATH=build/bindings/c DYLD_LIBRARY_PATH=build/bindings/c mono build/csharp/Game.exe
