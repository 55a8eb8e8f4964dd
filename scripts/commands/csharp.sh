# Build the C# binding as a NuGet package in build/nuget, and test it under .NET and Mono
source scripts/dotnet.sh
need build test engines csharp
need_dotnet
configure develop
build develop surefoot_c
python3 bindings/csharp/generate.py --check

pack_nuget
run_from_package bindings/csharp/tests/*.cs
run_from_package tests/release/programs/Game.cs
# A game that copies the source compiles it with the newest C#.
dotnet build bindings/csharp/Surefoot -v quiet --disable-build-servers --source "$PWD/build/nuget" \
  --artifacts-path build/csharp/latest -p:LangVersion=latest >build/csharp/latest.log || fail "$(cat build/csharp/latest.log)"

mcs -warnaserror -target:library -out:build/csharp/Surefoot.dll bindings/csharp/Surefoot/*.cs
mcs -warnaserror -r:build/csharp/Surefoot.dll -out:build/csharp/Tests.exe bindings/csharp/tests/*.cs
LD_LIBRARY_PATH=build/bindings/c DYLD_LIBRARY_PATH=build/bindings/c mono build/csharp/Tests.exe
mcs -r:build/csharp/Surefoot.dll -out:build/csharp/Game.exe tests/release/programs/Game.cs
LD_LIBRARY_PATH=build/bindings/c DYLD_LIBRARY_PATH=build/bindings/c mono build/csharp/Game.exe
echo "$PWD"/build/nuget/*.nupkg
